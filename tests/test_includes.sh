#!/bin/sh
# Holds the source to its layering. A folder includes only from itself and from the folders before
# it, no files include each other in a circle, and each outside library stays in its one folder.
set -eu
cd "$HEXCAVE_SOURCE/src"

order='base yaml grid tiles config algorithms level world play formats api'
order="$order system palette import export files editor survey tui term views explorer playtest cli"

# shellcheck disable=SC2046 # no file has a space in its name
awk -v order="$order" '
    function complain(cause) {
        print "src/" FILENAME ":" FNR ": " cause
        failed = 1
    }

    # A source file and its header count as one unit, as in "grid/plane".
    function unit_of(path) {
        sub(/\.[ch]$/, "", path)
        return path
    }

    # A depth-first search, which reports each edge that leads back onto its own path.
    function visit(unit, path,    count, targets, i) {
        if (unit in open) {
            print "a circle of includes: " substr(path, index(path, " " unit " ") + 1) unit
            failed = 1
        } else if (!(unit in done)) {
            open[unit] = 1
            count = split(edges[unit], targets, " ")
            for (i = 1; i <= count; i++)
                visit(targets[i], path unit " > ")
            delete open[unit]
            done[unit] = 1
        }
    }

    BEGIN {
        for (i = split(order, folders, " "); i > 0; i--)
            rank[folders[i]] = i
        home["curses.h"] = home["ncurses.h"] = home["term.h"] = "term"
        home["yaml.h"] = "yaml"
        home["png.h"] = "export"
    }
    FNR == 1 {
        split(FILENAME, steps, "/")
        folder = steps[2]
        units[++unit_count] = unit = unit_of(substr(FILENAME, length(steps[1]) + 2))
        if (!(folder in rank))
            complain("the folder " folder " has no place in the order of tests/test_includes.sh")
    }
    /^# *include/ {
        split($0, parts, /["<>]/)
        header = parts[2]
        split(header, steps, "/")
        target = unit_of(header)
        if (header in home && home[header] != folder)
            complain(header " belongs in the folder " home[header])
        else if (!/"/)
            next
        else if (!(steps[1] in rank) || header !~ /\/.*\.h$/)
            complain("a header is included as \"folder/name.h\"")
        else if (folder in rank && rank[steps[1]] > rank[folder])
            complain(folder " comes before " steps[1] ", so it cannot include " header)
        else if (target != unit && !seen[unit, target]++)
            edges[unit] = edges[unit] " " target
    }
    END {
        for (i = 1; i <= unit_count; i++)
            visit(units[i], " ")
        exit failed || !unit_count
    }
' $(find lib app -name '*.[ch]')
