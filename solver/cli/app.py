"""`suanshu app`"""

import os
from typing import Annotated

import typer

from solver.cli.common import ModelOption
from solver.model.shipped import APP_MODEL_VARIABLE, DEFAULT_MODEL
from solver.paths import ROOT


def open_app(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free from 8501.")
    ] = None,
    model: ModelOption = DEFAULT_MODEL,
) -> None:
    """Open the app in a browser. It listens on this computer alone."""
    from streamlit.web.cli import main as streamlit

    os.environ[APP_MODEL_VARIABLE] = model
    # Streamlit reads .streamlit/config.toml beside the script, whatever the working folder is.
    streamlit(
        ["run", str(ROOT / "app.py"), *([f"--server.port={port}"] if port else [])], prog_name="suanshu"
    )
