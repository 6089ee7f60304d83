from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.RequestContext, text: str, name: str, *ids: int, exact: bool = False) -> str:
    """Link to a page, and mark the link while that page is shown or, unless `exact`, one below it."""
    url, here = reverse(name, args=ids), context.request.path
    current = here == url if exact else here.startswith(url)
    return format_html('<a href="{}" aria-current="page">{}</a>' if current else '<a href="{}">{}</a>', url, text)
