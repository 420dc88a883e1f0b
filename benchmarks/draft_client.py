"""An officer without a browser: it sends what a real Draft page sent, and reads every reply.

The server does the same work for it as for a page, and nothing is drawn on the server's cores.
"""

import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import deepcopy
from dataclasses import dataclass

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin


@dataclass
class Client:
    socket: ClientConnection
    keystroke: BackMsg

    async def edit(self, text: str) -> float:
        """Milliseconds until the new curve has arrived."""
        [editor] = [w for w in self.keystroke.rerun_script.widget_states.widgets if w.id.endswith("-editor")]
        state = json.loads(editor.json_value)
        state["typed"]["text"] = text
        editor.json_value = json.dumps(state)
        wait = await self.rerun(self.keystroke)
        assert wait is not None, "No curve came."
        return wait

    async def rerun(self, request: BackMsg) -> float | None:
        started, wait = time.perf_counter(), None
        await self.socket.send(request.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            kind = reply.WhichOneof("type")
            if reply.delta.new_element.bidi_component.id.endswith("-curve"):
                wait = (time.perf_counter() - started) * 1000
            elif kind == "page_info_changed":
                self.keystroke.rerun_script.query_string = reply.page_info_changed.query_string
            elif kind == "script_finished" and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return wait


@asynccontextmanager
async def client(url: str, keystroke: bytes) -> AsyncIterator[Client]:
    """A new visitor with a draft of their own. `keystroke` is the message of a real page's edit."""
    edit = BackMsg.FromString(keystroke)
    edit.rerun_script.query_string = ""
    edit.rerun_script.ClearField("cached_message_hashes")
    whole_page = deepcopy(edit)
    whole_page.rerun_script.fragment_id = ""
    first_visit = deepcopy(whole_page)
    first_visit.rerun_script.ClearField("widget_states")
    async with connect(
        f"ws{url.removeprefix('http')}/_stcore/stream", origin=Origin(url), proxy=None
    ) as socket:
        officer = Client(socket, edit)
        await officer.rerun(first_visit)
        await officer.rerun(whole_page)
        yield officer
