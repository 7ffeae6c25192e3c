#!/bin/sh
# On a Mac, double-click this: it sets Swordmaster up, once, and opens it in the browser.
PATH=$PATH:/opt/homebrew/bin:/usr/local/bin
sh "$(dirname -- "$0")/scripts/swordmaster" serve --open "$@" || {
    status=$?
    [ $status = 130 ] || { printf 'Press Enter to close this window.'; read -r _; }
    exit $status
}
