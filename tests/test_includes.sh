#!/bin/sh
# Headers are included as "folder/name.h", and each outside library stays in its one folder.
set -eu
cd "$HEXCAVE_SOURCE/src"

# shellcheck disable=SC2046 # no file has a space in its name
awk '
    function complain(cause) {
        print "src/" FILENAME ":" FNR ": " cause
        failed = 1
    }
    BEGIN {
        home["curses.h"] = home["ncurses.h"] = home["term.h"] = "term"
        home["yaml.h"] = "yaml"
        home["png.h"] = "export"
    }
    FNR == 1 {
        split(FILENAME, path, "/")
        folder = path[2]
    }
    /^# *include/ {
        includes++
        split($0, parts, /["<>]/)
        header = parts[2]
        if (header in home && home[header] != folder)
            complain(header " belongs in the folder " home[header])
        else if (/"/ && header !~ /\/.*\.h$/)
            complain("a header is included as \"folder/name.h\"")
    }
    END { exit failed || !includes }
' $(find lib app -name '*.[ch]')
