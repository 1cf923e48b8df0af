from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse

from plagweb.serving.models import Worker


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        problem = "" if Worker.objects.alive().exists() else "No worker is running."
    except DatabaseError:
        problem = "The database is out of reach."
    return HttpResponse(problem or "ok", content_type="text/plain", status=503 if problem else 200)
