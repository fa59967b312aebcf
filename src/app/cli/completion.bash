# Bash completion for hexcave. The lists that grow are asked of the program.

# Adds those of the lines on standard input that begin with $1.
_hexcave_offer() {
    local word
    while IFS= read -r word; do
        [[ $word == "$1"* ]] && COMPREPLY+=("$word")
    done
}

# Adds the files that begin with $2; $1 is -f, or -d for folders only.
_hexcave_offer_files() {
    compopt -o filenames 2>/dev/null
    _hexcave_offer '' < <(compgen "$1" -- "$2")
}

_hexcave_commands() {
    "$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

_hexcave_options() {
    "$@" --help | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p'
}

_hexcave_presets() {
    "$1" presets 2>/dev/null | sed 's/  .*//'
}

# Completes the last item of the list in $1 from the lines on standard input.
_hexcave_offer_item() {
    local item=${1##*[,[]} items
    mapfile -t items
    _hexcave_offer "$1" < <(printf '%s\n' "${items[@]/#/"${1%"$item"}"}")
}

# Prints the list of settings. If $2 is the prefix of an entry, such as "stages.2." or "things.1.",
# the settings that the entry can have are named with it. A stage can have those of any algorithm.
_hexcave_settings() {
    local names=${2%%.*}'\.N'
    if [[ $2 == stages.* ]]; then
        names+=$(_hexcave_values "$1" algorithm | sed 's/^/|/' | tr -d '\n')
    fi
    "$1" --settings | sed -E "s/^($names)\./$2/; /^frozen$/,+2d"
}

# Prints the words that the setting $2 takes. $3 is any prefix for _hexcave_settings.
_hexcave_values() {
    _hexcave_settings "$1" "$3" | awk -v key="$2" '
        /^[a-z]/ { here = $1 == key }
        here && sub(/^ *(Takes|Built in:) /, "") {
            count = split($0, parts, /,? or one of |,? or |, |\.$/)
            for (i = 1; i <= count; i++)
                if (parts[i] ~ /^[a-z_]+$/) print parts[i]
        }'
}

# Completes KEY=VALUE in $2. Bash replaces only what follows the equals sign.
_hexcave_offer_setting() {
    local layer='' entry='' key=${2%%=*}
    [[ $key =~ ^layers\.[0-9]+\. ]] && layer=${BASH_REMATCH[0]}
    [[ ${key#"$layer"} =~ ^[a-z]+\.[0-9]+\. ]] && entry=${BASH_REMATCH[0]}
    if [[ $2 == *=* ]]; then
        _hexcave_offer_item "${2#*=}" < <(_hexcave_values "$1" "${key#"$layer"}" "$entry")
    else
        # A key such as things.N.name is offered as far as "things.", for the user to go on from.
        compopt -o nospace 2>/dev/null
        _hexcave_offer "$2" < <(_hexcave_settings "$1" "$entry" |
            sed -n "s/^\([a-z][a-z0-9_.]*\).*/$layer\1=/p" | sed 's/\.=$/./' | sort -u)
    fi
}

# Prints the names of the metrics, which head the columns of any survey after its first two.
_hexcave_metrics() {
    "$1" survey --seeds 1 --layer 1 --size 9x9 2>/dev/null | sed q | cut -d, -f3- | tr , '\n'
}

_hexcave() {
    COMPREPLY=()
    local program=${1/#\~/$HOME} command='' words word

    # COMP_WORDS is split at equals signs too, which would tear KEY=VALUE apart.
    local line=${COMP_LINE:0:COMP_POINT}
    read -ra words <<<"$line"
    [[ $line == *[[:space:]] ]] && words+=('')
    local current=${words[-1]} previous=${words[-2]}
    if [[ $current == --*=* ]]; then
        previous=${current%%=*}
        current=${current#*=}
    fi

    local commands
    commands=$(_hexcave_commands "$program")
    for word in "${words[@]:1:${#words[@]}-2}"; do
        [[ -z $command && $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]] && command=$word
    done

    case $previous in
    --set | --vary) _hexcave_offer_setting "$program" "$current" ;;
    -f | --format) _hexcave_offer "$current" < <("$program" --formats | awk '{ print $1 }') ;;
    --color) _hexcave_offer "$current" < <(printf '%s\n' auto never always 256 true) ;;
    --view) _hexcave_offer "$current" < <(_hexcave_values "$program" play.view) ;;
    --size) _hexcave_offer "$current" <<<fit ;;
    -o | --output | --tileset) _hexcave_offer_files -f "$2" ;;
    --results | --pictures) _hexcave_offer_files -d "$2" ;;
    --by) _hexcave_offer "$current" < <(_hexcave_metrics "$program") ;;
    --metrics) _hexcave_offer_item "$current" < <(_hexcave_metrics "$program") ;;
    --where)
        compopt -o nospace 2>/dev/null
        _hexcave_offer "$2" < <(_hexcave_metrics "$program")
        ;;
    --with) _hexcave_offer_item "$current" < <(printf '%s\n' distance chamber outlines mask room) ;;
    --seed | --seeds | --layer | --scale | --smooth | --step | --limit | --top | --bottom | --jobs) ;;
    *)
        case $current:$command in
        -*) _hexcave_offer "$current" < <(_hexcave_options "$program" ${command:+"$command"}) ;;
        *:presets) _hexcave_offer "$current" < <(_hexcave_presets "$program") ;;
        *:results) _hexcave_offer_files -d "$2" ;;
        *:playtest)
            _hexcave_offer "$current" <<<demo
            _hexcave_offer_files -f "$2"
            ;;
        *)
            [[ $command ]] || _hexcave_offer "$current" <<<"$commands"
            _hexcave_offer "$current" < <(_hexcave_presets "$program")
            _hexcave_offer_files -f "$2"
            ;;
        esac
        ;;
    esac
    return 0
}

complete -F _hexcave hexcave
