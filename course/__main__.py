"""`python -m course`, for where the `course` script is not on the path."""

from course.cli import main

if __name__ == "__main__":
    main()
