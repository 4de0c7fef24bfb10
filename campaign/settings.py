"""Django's settings. What differs between hosts comes from `campaign.hosting.config`."""

from pathlib import Path

from campaign.hosting import config, mail

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEBUG = False
SECRET_KEY = config.secret_key()
DATABASES = {"default": config.database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

SITE_URL = config.site_url()
ALLOWED_HOSTS = config.allowed_hosts()
PROXIES = config.proxies()
ANON_RATE = config.anon_rate()
SIGN_UP = config.sign_up()
CAMPAIGN_PICTURES_MB = config.megabytes("MELESTRA_CAMPAIGN_PICTURES_MB", 500)
ACCOUNT_PICTURES_MB = config.megabytes("MELESTRA_ACCOUNT_PICTURES_MB", 2000)
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    # Believed from anyone, unlike an address: whoever forges it exposes only their own request.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = SITE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

_mail = mail.settings(SITE_URL)
globals().update(_mail)
SENDS_MAIL = bool(_mail)
EMAIL_BACKEND = "campaign.hosting.smtp.EmailBackend"
EMAIL_TIMEOUT = 10
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

# Each has a content.py. A campaign file has their sections in this order.
CONTENT_APPS = [
    "campaign.pictures",
    "campaign.items",
    "campaign.creatures",
    "campaign.characters",
    "campaign.encounters",
    "campaign.adventures",
    "campaign.journal",
    "campaign.table",
    "campaign.evenings",
    # Last, since its rows name those of any other.
    "campaign.texts",
]
INSTALLED_APPS = [
    "campaign.core",
    "campaign.hosting",
    "campaign.accounts",
    "campaign.campaigns",
    "campaign.idempotency",
    "campaign.catalogues",
    *CONTENT_APPS,
    "campaign.campaign_files",
    "campaign.catalogue_files",
    "campaign.home",
    "campaign.api",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "campaign.core.compression.CompressionMiddleware",
    "campaign.core.static_files.StaticMiddleware",
    "campaign.campaigns.middleware.ViewAsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaign.live.pieces.PiecesMiddleware",
    "campaign.core.outage.middleware.OutageMiddleware",
    "campaign.core.middleware.SignInMiddleware",
    "campaign.accounts.middleware.LanguageMiddleware",
    "campaign.gateway.middleware.GatewayMiddleware",
    "campaign.core.middleware.PageFormMiddleware",
    "campaign.idempotency.middleware.IdempotencyMiddleware",
    "campaign.campaigns.middleware.DeletedCampaignMiddleware",
    "campaign.core.middleware.RefusalMiddleware",
    "campaign.texts.middleware.LinksMiddleware",
]

ROOT_URLCONF = "campaign.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaign.accounts.context_processors.sign_up",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "campaign.core.templatetags.display",
                "campaign.game.templatetags",
                "campaign.idempotency.templatetags",
                "campaign.pictures.templatetags",
                "campaign.texts.templatetags",
                "campaign.core.templatetags.remembering",
                "campaign.core.templatetags.folds",
            ],
        },
    }
]
FORM_RENDERER = "campaign.core.forms.Renderer"
# Two sides of 200 rows, each of several fields.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 5
# A whole request that carries a file. Only a campaign's export comes near it.
LARGEST_UPLOAD = 1000 * 1024 * 1024

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["campaign.accounts.passwords.LimitedBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A group may meet once a month, and should not start the evening by signing in.
SESSION_COOKIE_AGE = 120 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "campaign.core.views.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "campaign.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["campaign.api.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "campaign.api.filters.Pagination",
    "EXCEPTION_HANDLER": "campaign.api.errors.exception_handler",
    "DEFAULT_SCHEMA_CLASS": "campaign.api.operations.Operation",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Melestra",
    "DESCRIPTION": "Calculators and campaign data. Bad input is 400; what the caller may not see is 404.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    "GET_LIB_DOC_EXCLUDES": "campaign.api.schema.base_classes",
}

LANGUAGE_CODE = "en"
LANGUAGES = [("he", "עברית"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0
# A style sheet names these with no hash, so each has its version in its name.
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/fonts/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "campaign.core.static_files.HashedStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "campaign.hosting.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
}
