"""The pages and their files, whose types we state: Windows' registry may call a script text."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_FOLDER = Path(__file__).with_name("static")
_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}


def page(name: str, status: int = 200) -> Response:
    return FileResponse(_FOLDER / name, status, media_type=_TYPES[".html"])


class PageFiles(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=_FOLDER, follow_symlink=True)
        self._types = {file.name: _TYPES.get(file.suffix) for file in _FOLDER.iterdir()}

    async def get_response(self, path: str, scope: Scope) -> Response:
        # Other names never reach the disk, where each system has its own that raise an error.
        if not (kind := self._types.get(path)):
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        response.headers["content-type"] = f"{kind}; charset=utf-8"
        return response
