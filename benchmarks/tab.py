"""A browser tab without the browser: one session of the app, over Streamlit's own websocket protocol."""

import re
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from urllib.request import ProxyHandler, build_opener

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect
from websockets.typing import Subprotocol

USER_HEADER = "X-Suanshu-User"
_MOST_SECONDS = 300


class PageError(Exception):
    pass


class Tab(ExitStack):
    """It opens on the Solve page, and leaving its `with` block closes it."""

    def __init__(self, url: str, user: str) -> None:
        super().__init__()
        self.received = bytearray()
        """Every byte that the server sent since this was last cleared."""
        self._url, self._session, self._page, self._query = url, "", "", ""
        self._elements: dict[tuple[int, ...], Any] = {}
        self._timer: tuple[float, str] | None = None
        address, protocols = url.replace("http", "ws", 1) + "/_stcore/stream", [Subprotocol("streamlit")]
        self._socket = self.enter_context(
            connect(
                address,
                subprotocols=protocols,
                additional_headers={USER_HEADER: user},
                proxy=None,
                max_size=None,
                open_timeout=_MOST_SECONDS,
                ping_interval=None,
            )
        )
        self.go_home()

    @property
    def text(self) -> str:
        """What the page shows, without its widgets and the marks under its numbers."""
        markup = "\n".join(element.html.body for element in self._elements.values())
        return re.sub("<sub>.*?</sub>|<[^>]*>", "", markup)

    @property
    def is_waiting(self) -> bool:
        """Whether the page has asked to be run again in a moment, as it does for work in the background."""
        return self._timer is not None

    def go_home(self) -> None:
        self._page = self._query = ""
        self._run(BackMsg())

    def click(self, button: str, **typed: str) -> None:
        """Widgets go by the start of their keys. It returns when the page is complete."""
        request = BackMsg()
        widgets = request.rerun_script.widget_states.widgets
        widgets.add(id=self._widget(button).id, trigger_value=True)
        for key, text in typed.items():
            widgets.add(id=self._widget(key).id, string_value=text)
        self._run(request)

    def follow(self, page: str) -> None:
        """The first card's link to that page."""
        links = (element.page_link for element in self._elements.values())
        link = next((each for each in links if page in each.page and "entry=" in each.query_string), None)
        if link is None:
            raise PageError(f"The page has no link to {page}.")
        self._page, self._query = link.page_script_hash, link.query_string
        self._run(BackMsg())

    def wait(self) -> None:
        """One tick of the page's timer."""
        if self._timer:
            request = BackMsg()
            seconds, request.rerun_script.fragment_id = self._timer
            request.rerun_script.is_auto_rerun = True
            time.sleep(seconds)
            self._run(request)

    def download(self, button: str) -> bytes:
        request = BackMsg()
        operation = request.backend_operation_request
        operation.request_id, operation.session_id = button, self._session
        operation.deferred_file.file_id = self._widget(button).deferred_file_id
        answer = self._exchange(request, lambda message: message.HasField("backend_operation_response"))
        if fault := answer.backend_operation_response.error_msg:
            raise PageError(fault)
        address = self._url + answer.backend_operation_response.deferred_file.url
        with build_opener(ProxyHandler({})).open(address, timeout=_MOST_SECONDS) as response:
            content: bytes = response.read()
        self.received += content
        return content

    def _widget(self, key: str) -> Any:
        for element in self._elements.values():
            widget = getattr(element, element.WhichOneof("type"))
            if re.search(f"-{key}(_|$)", getattr(widget, "id", "")):
                return widget
        raise PageError(f"The page has no {key}.")

    def _run(self, request: BackMsg) -> None:
        request.rerun_script.page_script_hash, request.rerun_script.query_string = self._page, self._query
        self._exchange(
            request,
            lambda message: (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ),
        )

    def _exchange(self, request: BackMsg, is_last: Callable[[ForwardMsg], bool]) -> ForwardMsg:
        self._socket.send(request.SerializeToString())
        while True:
            content = self._socket.recv(_MOST_SECONDS, decode=False)
            self.received += content
            message: ForwardMsg = ForwardMsg.FromString(content)
            self._take(message)
            if is_last(message):
                return message

    def _take(self, message: ForwardMsg) -> None:
        match message.WhichOneof("type"):
            case "new_session":
                self._session = message.new_session.initialize.session_id
                if not message.metadata.run.fragment_ids:
                    self._elements, self._timer = {}, None
            case "navigation":
                self._page = message.navigation.page_script_hash
            case "page_info_changed":
                self._query = message.page_info_changed.query_string
            case "auto_rerun" if message.auto_rerun.interval < _MOST_SECONDS:
                self._timer = message.auto_rerun.interval, message.auto_rerun.fragment_id
            case "delta" if message.delta.HasField("new_element"):
                element = self._elements[tuple(message.metadata.delta_path)] = message.delta.new_element
                if element.HasField("exception") or element.alert.format == element.alert.ERROR:
                    raise PageError(element.exception.message or element.alert.body)
