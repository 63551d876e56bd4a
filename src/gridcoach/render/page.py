"""A story as one HTML file, which plays it."""

from collections.abc import Sequence

from gridcoach.core.scene import Story
from gridcoach.render.document import banner, document
from gridcoach.render.markup import paragraphs, tag
from gridcoach.render.player import player


def page(story: Story, lead: Sequence[str] = ()) -> str:
    """`lead` is sentences to put first."""
    main = tag("main.replay", tag("div.card", player(story)))
    return document(story.title, (banner(story.title, tag("div.lead", paragraphs(lead))), main))
