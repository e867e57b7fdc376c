"""Drops a file on an X11 window, as a file manager does: python dropping.py WINDOW FILE"""

import sys
from ctypes import POINTER, byref, c_ubyte, cast
from pathlib import Path

from pyglet.libs.x11 import xlib

target, uri = int(sys.argv[1]), f"{Path(sys.argv[2]).resolve().as_uri()}\r\n".encode()
display = xlib.XOpenDisplay(None)
source = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)


def atom(name):
    return xlib.XInternAtom(display, name.encode(), False)


def send(kind, *numbers):
    event = xlib.XEvent()
    message = event.xclient
    message.type, message.window, message.message_type, message.format = xlib.ClientMessage, target, atom(kind), 32
    message.data.l[:] = source, *numbers
    xlib.XSendEvent(display, target, False, 0, byref(event))


xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, xlib.CurrentTime)
send("XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0)
send("XdndPosition", 0, 400 << 16 | 200, 0, atom("XdndActionCopy"))
send("XdndDrop", 0, 0, 0, 0)
asked, answer = xlib.XEvent(), xlib.XEvent()
while asked.type != xlib.SelectionRequest:
    xlib.XNextEvent(display, byref(asked))
request, reply = asked.xselectionrequest, answer.xselection
data = cast(uri, POINTER(c_ubyte))
xlib.XChangeProperty(display, request.requestor, request.property, request.target, 8, 0, data, len(uri))
reply.type = xlib.SelectionNotify
for field in ("requestor", "selection", "target", "property", "time"):
    setattr(reply, field, getattr(request, field))
xlib.XSendEvent(display, request.requestor, False, 0, byref(answer))
xlib.XSync(display, False)
