from django import template
from django.utils.translation import gettext

from jobs.errors import Message

register = template.Library()


@register.filter
def said(message: Message) -> str:
    """Put a stored message into the reader's language."""
    text = gettext(message["text"])
    return text % message["values"] if message["values"] else text
