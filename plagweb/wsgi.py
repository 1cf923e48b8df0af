import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ["DJANGO_SETTINGS_MODULE"] = "plagweb.settings"
application = get_wsgi_application()

# Load the views before the server forks, and spare the collector all that they import: going over it
# again and again would take as long as drawing a large page does.
get_resolver().check()
gc.freeze()
