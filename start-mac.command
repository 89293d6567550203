#!/bin/sh
# Double-click to open Suanshu.
cd "$(dirname "$0")" || exit 1
# Running it tells a real Python from the stand-in that only offers Apple's developer tools.
if python3 -c pass 2>/dev/null; then
  python3 start.py "$@" && exit 0
else
  cat assets/no-python.txt
fi
# Terminal may be set to close the window, and the message with it.
read -r _
exit 1
