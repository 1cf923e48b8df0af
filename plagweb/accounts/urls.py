from django.contrib.auth import views as auth
from django.urls import path

from plagweb.accounts import views
from plagweb.accounts.forms import NewPasswordForm, SignInForm

urlpatterns = [
    path(
        "sign-in/",
        auth.LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm),
        name="sign_in",
    ),
    path("password/forgotten/", views.forgotten, name="forgotten"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign_out"),
    path("setup/<token>/", views.setup, name="setup"),
    path(
        "password/",
        auth.PasswordChangeView.as_view(template_name="accounts/password.html", success_url="/"),
        name="password_change",
    ),
    path(
        "password/<uidb64>/<token>/",
        auth.PasswordResetConfirmView.as_view(
            template_name="accounts/password.html",
            form_class=NewPasswordForm,
            post_reset_login=True,
            success_url="/",
        ),
        name="password_reset_confirm",
    ),
    path("people/", views.people, name="people"),
    path("people/<uuid:pk>/", views.person, name="person"),
    path("people/<uuid:pk>/link/", views.password_link, name="password_link"),
    path("audit/", views.audit_log, name="audit_log"),
]
