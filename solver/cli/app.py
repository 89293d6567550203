"""`suanshu app`"""

import gc
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from solver.cli.options import ModelOption
from solver.core.messages import SuanshuError
from solver.core.paths import ROOT
from solver.models.shipped import DEFAULT_MODEL, offer_models, shipped_models

_PAGE_THREAD = "ScriptRunner"
_SECONDS_BETWEEN_LOOKS = 0.05


def open_app(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free from 8501.")
    ] = None,
    model: ModelOption = DEFAULT_MODEL,
    add_model: Annotated[
        list[str] | None, typer.Option(metavar="DIR", help="Another checkpoint folder to offer. Repeatable.")
    ] = None,
) -> None:
    """Open the app in a browser. It listens on this computer alone."""
    from streamlit import net_util
    from streamlit.web.cli import main as streamlit

    from solver.solving.warming import warming_up

    for named in (model, *(add_model or [])):
        _check(named)
    offer_models(model, add_model or [])
    # Before refusing another site's page, Streamlit would ask an outside server for this computer's address.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
    # Open tabs come back all at once after a restart, and threads that import one package can deadlock.
    for package in ("editing", "files", "library"):
        import_module(f"solver.classroom.{package}")
    threading.Thread(target=_warm_up, args=[warming_up(model)], name="warm-up", daemon=True).start()
    # Streamlit reads .streamlit/config.toml beside the script, whatever the working folder is.
    streamlit(
        ["run", str(ROOT / "app.py"), *([f"--server.port={port}"] if port else [])], prog_name="suanshu"
    )


def _warm_up(steps: Iterator[None]) -> None:
    """Get the model and the rules ready while the browser opens and the teacher types."""
    from streamlit import runtime

    # Until the server is up, this would only take turns with it.
    while not runtime.exists():
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    with suppress(SuanshuError):  # The page that needs the model will say what is wrong with it.
        for _ in steps:
            while any(thread.name.startswith(_PAGE_THREAD) for thread in threading.enumerate()):
                time.sleep(_SECONDS_BETWEEN_LOOKS)
    # Otherwise every full collection walks all of torch, and holds up every session.
    gc.freeze()


def _check(model: str) -> None:
    """Refuse a bad folder now, in the terminal where it was typed. A shipped model needn't wait for torch."""
    if model not in shipped_models():
        from solver.models.generator.checkpoint import load_checkpoint

        load_checkpoint(model)
