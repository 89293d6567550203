import socket
from unittest.mock import Mock

import requests
from streamlit import net_util
from streamlit.web import cli
from streamlit.web.server.server_util import is_url_from_allowed_origins

from solver.cli import app


def test_another_sites_page_is_refused_without_a_word_to_the_outside(monkeypatch):
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, getattr(net_util, name))
    for owner, name in ((cli, "main"), (app, "_warm_up"), (app, "offer_models")):
        monkeypatch.setattr(owner, name, Mock())
    app.open_app()

    outside = Mock(side_effect=OSError)
    monkeypatch.setattr(requests, "get", outside)
    monkeypatch.setattr(socket, "socket", outside)
    assert not is_url_from_allowed_origins("https://elsewhere.example")
    assert not outside.called
