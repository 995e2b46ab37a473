"""Self-checking exercises, one module a lesson. `exercise.py` holds what they share."""
