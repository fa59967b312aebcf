# Bash completion for hexcave. Every list is asked of the program, so none can go stale.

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

# Prints the list of settings. If $2 is a prefix such as "stages.2.", the settings that a stage can
# have are named with it. Otherwise they are named by "stages." alone, for the user to go on from.
_hexcave_settings() {
    if [[ $2 ]]; then
        local sections
        sections=$("$1" --settings | sed -n '/^algorithm /,/^[a-z]/s/^ *Takes //p' |
            sed 's/, or a list.*//; s/, /|/g; s/ or /|/')
        "$1" --settings | sed -E "s/^(stages\.N|$sections)\./$2/"
    else
        "$1" --settings | sed 's/^stages\.N.*/stages./; /^frozen$/,+2d'
    fi
}

# Completes KEY=VALUE in $2. Bash replaces only what follows the equals sign.
_hexcave_offer_setting() {
    local layer='' stage='' key=${2%%=*}
    [[ $key =~ ^layers\.[0-9]+\. ]] && layer=${BASH_REMATCH[0]}
    [[ ${key#"$layer"} =~ ^stages\.[0-9]+\. ]] && stage=${BASH_REMATCH[0]}
    if [[ $2 == *=* ]]; then
        _hexcave_offer "${2#*=}" < <(_hexcave_settings "$1" "$stage" | awk -v key="${key#"$layer"}" '
            /^[a-z]/ { here = $1 == key }
            here && sub(/^ *Takes /, "") {
                count = split($0, parts, /,? or |, |\.$/)
                for (i = 1; i <= count; i++)
                    if (parts[i] ~ /^[a-z]+$/) print parts[i]
            }')
    else
        compopt -o nospace 2>/dev/null
        _hexcave_offer "$2" < <(_hexcave_settings "$1" "$stage" |
            sed -n "s/^\([a-z][a-z0-9_.]*\).*/$layer\1=/p" | sed 's/\.=$/./' | sort -u)
    fi
}

# Completes the last of the metrics that $2 lists. Their names head the columns of any survey.
_hexcave_offer_metrics() {
    local earlier=${2%"${2##*,}"} names
    IFS=, read -ra names < <("$1" survey --seeds 1 --layer 1 --size 9x9 2>/dev/null)
    names=("${names[@]:2}")
    _hexcave_offer "$2" < <(printf '%s\n' "${names[@]/#/$earlier}")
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
    --view)
        _hexcave_offer "$current" < <(printf '%s\n' rows honeycomb overview plain stack first_person)
        ;;
    --size) _hexcave_offer "$current" <<<fit ;;
    -o | --output) _hexcave_offer_files -f "$2" ;;
    --results | --pictures) _hexcave_offer_files -d "$2" ;;
    --by | --metrics) _hexcave_offer_metrics "$program" "$current" ;;
    --with) _hexcave_offer "$current" < <(printf '%s\n' distance chamber) ;;
    --seed | --seeds | --layer | --scale | --step | --where | --limit | --top | --bottom | --jobs) ;;
    *)
        case $current:$command in
        -*) _hexcave_offer "$current" < <(_hexcave_options "$program" ${command:+"$command"}) ;;
        *:presets) _hexcave_offer "$current" < <(_hexcave_presets "$program") ;;
        *:results) _hexcave_offer_files -d "$2" ;;
        *:check | *:playtest) _hexcave_offer_files -f "$2" ;;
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
