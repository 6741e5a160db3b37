"""Checks of Firebase Auth and App Check."""

import secrets

import httpx

from boteco.core.models import Json
from boteco_admin.doctor.addresses import rest_urls
from boteco_admin.doctor.checkup import Problem
from boteco_admin.doctor.visit import Guest, Visit, error_in
from boteco_client.backends.firebase_errors import json_object

DEBUG_TOKEN_CURE = (
    "Make a debug token in the console (App Check, Apps, Manage debug tokens), and give it as "
    "--app-check-token. Delete it afterwards."
)
_API_KEY_CURE = (
    "In the Google Cloud console, under Credentials, let the browser key be used from this site, "
    "and with the Identity Toolkit, Token Service, Cloud Firestore and App Check APIs."
)
# By a part of Auth's reason. Any other reason is taken to mean that the provider is off.
_CURES = {
    "CONFIGURATION_NOT_FOUND": "Open Authentication in the console, and press Get started.",
    "App Check": "Stop enforcing App Check for Authentication, as the first page sends no token.",
    "TOO_MANY_ATTEMPTS": "Auth limits the sign-ups from one address. Try again in an hour.",
    "API key": _API_KEY_CURE,
    "are blocked": _API_KEY_CURE,
}


def check_guests(visit: Visit) -> str:
    for _ in range(2):
        user = _require_user(visit.ask_auth("signUp", returnSecureToken=True), "Anonymous")
        visit.guests.append(Guest(user["localId"], visit, user["idToken"]))
    # An API key that bars this would sign every player out after an hour.
    grant = {"grant_type": "refresh_token", "refresh_token": user["refreshToken"]}
    url = f"{visit.project.token_url}?key={visit.project.api_key}"
    if not (reply := visit.request("POST", url, grant)).is_success:
        raise Problem(f"A guest cannot stay signed in: {error_in(reply)}", _API_KEY_CURE)
    return "Guests can sign in, and stay signed in."


def check_email(visit: Visit) -> str:
    """Auth sends no mail for this, and the address is in a domain that has none."""
    guest = visit.guests[-1]
    account = {
        "email": f"doctor-{secrets.token_hex(8)}@example.com",
        "password": f"Aa1!{secrets.token_hex(8)}",  # It meets any password policy.
        "returnSecureToken": True,
    }
    for method, fields in (("signUp", {"idToken": guest.id_token}), ("signInWithPassword", {})):
        user = _require_user(visit.ask_auth(method, **account, **fields), "Email/Password")
        guest.id_token = user["idToken"]
    return "A guest can add an e-mail, and sign in with it."


def check_app_check(visit: Visit, debug_token: str | None) -> str:
    """Only a browser can pass reCAPTCHA, so a debug token stands in for it."""
    if not visit.site_settings.get("recaptcha_site_key"):
        return "The site does not use it."
    if not (app := visit.web_config.get("appId")):
        raise Problem(
            "The site has a reCAPTCHA key, but its web config has no appId.",
            "In the console's Project settings, link the web app to the Hosting site.",
        )
    if not debug_token:
        return "The site has a reCAPTCHA key. Doctor has no debug token, so it sends none."
    url = f"{rest_urls(visit.project).app_check}/{app}:exchangeDebugToken"
    reply = visit.request("POST", f"{url}?key={visit.project.api_key}", {"debugToken": debug_token})
    visit.app_check_token = json_object(reply.text).get("token")
    if not visit.app_check_token:
        raise Problem(f"App Check refused the debug token: {error_in(reply)}", DEBUG_TOKEN_CURE)
    return "The site has a reCAPTCHA key, and the debug token was accepted."


def _require_user(reply: httpx.Response, provider: str) -> Json:
    if "idToken" in (user := json_object(reply.text)):
        return user
    reason = error_in(reply)
    otherwise = (
        f"In the console, under Authentication, enable the {provider} provider, and allow sign-up."
        if reply.is_client_error
        else "Auth may be down. Run doctor again later."
    )
    cure = next((cure for part, cure in _CURES.items() if part in reason), otherwise)
    raise Problem(f"{provider} sign-in was refused: {reason}", cure)
