import json

SETTINGS = {
    "redirect_uri": "https://appeals.police.example/oauth2callback",
    "cookie_secret": "0123456789abcdef" * 2,
    "client_id": "appealcast",
    "client_secret": "secret",
    "server_metadata_url": "https://id.police.example/.well-known/openid-configuration",
    "allowed_users": ["Ann@police.example"],
}


def write_sign_in(folder, **changes):
    """A change to None leaves that setting out."""
    settings = {name: value for name, value in (SETTINGS | changes).items() if value is not None}
    path = folder / "sign-in.toml"
    path.write_text("[auth]\n" + "".join(f"{name} = {json.dumps(v)}\n" for name, v in settings.items()))
    return path
