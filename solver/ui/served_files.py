"""Two repairs to the way Streamlit serves downloads, for which it has no settings."""

import sys
from time import monotonic

from streamlit.runtime import media_file_manager, memory_media_file_storage
from streamlit.runtime.media_file_storage import MediaFileKind

SECONDS_TO_FETCH = 60


class _AwaitedFile(media_file_manager.MediaFileMetadata):
    """Streamlit drops a file made on a click once any two sessions have run, often before it is fetched."""

    def __init__(self, kind: MediaFileKind = MediaFileKind.MEDIA) -> None:
        super().__init__(kind)
        self._made_at = monotonic()

    def mark_for_delete(self) -> None:
        if monotonic() - self._made_at > SECONDS_TO_FETCH:
            super().mark_for_delete()


def repair_downloads() -> None:
    vars(media_file_manager)["MediaFileMetadata"] = _AwaitedFile
    # A large file is otherwise known by three samples, so a corrected key could be served as the old one.
    vars(memory_media_file_storage)["_PARTIAL_HASH_THRESHOLD"] = sys.maxsize
