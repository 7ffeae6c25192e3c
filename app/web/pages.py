"""The pages and their files, whose types we state: Windows' registry may call a script text."""

from pathlib import Path, PurePath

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

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        kind = _TYPES.get(PurePath(path).suffix.lower(), "text/plain")
        response.headers["content-type"] = f"{kind}; charset=utf-8"
        return response
