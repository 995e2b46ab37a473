"""The words on a lab's buttons and hints."""

from helpers.language import N_, _

WAKE = N_("This lab is asleep. To wake it, choose Run › Run All Cells.")


def words() -> dict[str, str]:
    """Return the words that view.js shows, in the language of the lesson."""
    return {
        "wake": _(WAKE),
        "silent": _("Python is still working, or has stopped. Interrupt it to end a long fit."),
        "play": _("Play"),
        "pause": _("Pause"),
        "rewind": _("To the start"),
        "back": _("Back"),
        "step": _("Step"),
        "reset": _("Reset"),
        "type": _("Type a value and press Enter"),
        "hint": _("Drag a handle, or use Tab and the arrow keys."),
        "move": _("Drag samples"),
        "add": _("Add {name}: then click or tap where it goes"),
        "remove": _("Remove"),
        "sample": _("Sample"),
        "keys": _("Arrow keys move it. N and P choose another. + copies it. Delete removes it."),
    }
