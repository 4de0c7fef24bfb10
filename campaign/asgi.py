"""Django as WSGI on a few threads, which serves more pages than Django's own ASGI handler does."""

import gc
import os

from django.core.wsgi import get_wsgi_application

from campaign.core.outage import monitor
from campaign.gateway.application import Gateway
from campaign.hosting import config, secret, server
from campaign.live.hub import Hub
from campaign.live.streaming import Streams

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
secret.ensure()
server.stop_with_supervisor()

site = Gateway(get_wsgi_application(), config.THREADS_PER_WORKER)
application = Streams(site, Hub(config.connection), server.on_stop)
monitor.start()
# What is loaded by now lives as long as the process, and a page makes thousands of objects that soon go.
gc.freeze()
gc.set_threshold(20_000)
