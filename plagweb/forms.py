"""How every form is drawn and bound."""

from typing import Any

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def posted(request: HttpRequest) -> dict[str, Any]:
    """A form's arguments: bound to what was posted, or unbound on first sight."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}
