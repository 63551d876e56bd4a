"""Send a story where the options say."""

from argparse import Namespace
from collections.abc import Iterable, Sequence

from gridcoach.cli.status import tell
from gridcoach.core.errors import InputError
from gridcoach.core.files import claim, shown_name, write_atomically
from gridcoach.core.i18n import _
from gridcoach.core.scene import Story
from gridcoach.render.page import page
from gridcoach.render.svg import picture


def claim_picture(options: Namespace, inputs: Iterable[str]) -> None:
    if options.output is not None:
        if not options.output.lower().endswith((".html", ".htm", ".svg")):
            message = _("Expected a file name that ends in .html or .svg.")
            raise InputError(message, source=shown_name(options.output))
        claim(options.output, options.force, inputs)


def save_picture(
    options: Namespace, story: Story, lead: Sequence[str] = (), listings: Sequence[tuple[str, str]] = ()
) -> None:
    """`lead` is sentences to put first, and `listings` is titled text to show as it is."""
    text = picture(story, lead) if options.output.lower().endswith(".svg") else page(story, lead, listings)
    write_atomically(options.output, text, options.force)
    tell(_("Wrote {file}.").format(file=shown_name(options.output)))


def show_in_terminal(story: Story) -> None:
    # `check` serves as other judges' checker, thousands of times, and rich is slow to load.
    from gridcoach.render.terminal import new_console, print_story

    print_story(new_console(), story)
