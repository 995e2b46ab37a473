"""The public repository of the course, and the services that open a lesson from it."""

import re
from typing import NamedTuple
from urllib.parse import quote

from course.errors import CourseError
from helpers.language import _

ADDRESS = re.compile(
    r"https://(?P<host>[\w.-]+(?::\d+)?)/(?P<project>[\w.~-]+(?:/[\w.~-]+?)+?)(?:\.git)?"
    r"(?:(?:/-)?/tree/(?P<branch>[\w./-]+?))?/?",
    re.ASCII,
)
GITHUB = "github.com"


class Repository(NamedTuple):
    """A repository on the web. `branch` is empty for its default one."""

    host: str
    project: str
    branch: str

    @classmethod
    def at(cls, address: str) -> "Repository":
        """Read an address as a browser shows it, or as it is cloned."""
        found = ADDRESS.fullmatch(address.strip())
        if not found:  # the address is not repeated, as it may hold a password
            raise CourseError(
                "--repository takes a public address with no user name or password in it, such as "
                "https://github.com/OWNER/NAME or https://github.com/OWNER/NAME/tree/BRANCH."
            )
        host = found["host"].lower().removeprefix("www.")
        return cls(host, found["project"], found["branch"] or "")

    @property
    def address(self) -> str:
        """Its front page."""
        return f"https://{self.host}/{self.project}"

    @property
    def requirement(self) -> str:
        """What pip installs it by."""
        return f"git+{self.address}" + f"@{self.branch}" * bool(self.branch)

    def links(self, notebook: str) -> dict[str, str]:
        """Return the addresses that open `notebook`, a path in the repository, by their labels."""
        start = f"{quote(self.branch or 'HEAD', safe='')}?urlpath=lab/tree/{quote(notebook)}"
        if self.host != GITHUB:  # the only host that Colab reads
            binder = f"https://mybinder.org/v2/git/{quote(self.address, safe='')}/{start}"
            return {"Binder": binder, _("Source"): self.address}
        file = f"{self.project}/blob/{self.branch or 'main'}/{quote(notebook)}"
        return {
            "Colab": f"https://colab.research.google.com/github/{file}",
            "Binder": f"https://mybinder.org/v2/gh/{self.project}/{start}",
            _("Source"): f"https://{GITHUB}/{file}",
        }
