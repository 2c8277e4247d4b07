# ./dev bench: times Manybox beside its peers. It uses root, build_target and the rest of ./dev.
# shellcheck shell=bash disable=SC2154

stopwatch_sources=$root/testbed/stopwatch

bench_error() {
    printf 'dev: %s\n' "$1" >&2
    exit 2
}

# check_count OPTION VALUE MOST
check_count() {
    [[ $2 =~ ^[1-9][0-9]{0,8}$ && $2 -le $3 ]] || bench_error "$1 takes whole numbers from 1 to $3, not '$2'"
}

# Sets the variables that command_bench declares.
read_bench_options() {
    local option
    while [[ $# -gt 0 ]]; do
        option=$1
        shift
        case $option in
        --listener) listener=--listener ;;
        --creation) creation=true ;;
        --engines | --threads | --repeats | --steps | --simd | --solver | --v3 | --v3-library | --save | --load | --chart)
            [[ -n ${1:-} ]] || bench_error "$option needs a value"
            option=${option#--}
            printf -v "${option//-/_}" %s "$1"
            shift
            ;;
        -*) usage_error "bench has no option $option. Those of \`manybox bench\` go after --alone" ;;
        *) scenes+=("$option") ;;
        esac
    done
    [[ $solver =~ ^(classic|rigid)?$ ]] || bench_error "--solver is classic or rigid, not '$solver'"
    check_count --repeats "$repeats" 1000
    [[ $steps == 0 ]] || check_count --steps "$steps" 999999999
    for option in ${threads//,/ }; do check_count --threads "$option" 32; done # v3 takes no more.
    if $creation && [[ ${#scenes[@]} -gt 0 || $steps != 0 || -n $listener ]]; then
        bench_error "--creation takes no scenes, --steps or --listener"
    fi
}

# Makes v3 absolute, and finds v3_library under it unless that was given.
find_v3() {
    [[ -f $v3/include/box2d/id.h ]] || bench_error "'$v3' is not a folder of Box2D v3: it has no include/box2d/id.h"
    v3=$(cd "$v3" && pwd)
    v3_library=${v3_library:-$(find "$v3/" -name libbox2d.a -o -name libbox2d.so -o -name libbox2d.dylib)}
    [[ -f $v3_library ]] ||
        bench_error "name one library of v3's with --v3-library. Candidates: ${v3_library:-none under $v3}"
    [[ $v3_library == /* ]] || v3_library=$PWD/$v3_library
}

has_box2d() { [[ $(cmake --build "$root/build/release" --target help) == *stopwatch-box2d* ]]; }

# Builds a stopwatch for each of the engines, which by default are all that can be found.
build_stopwatches() {
    local engine
    [[ -z $v3 ]] || find_v3
    require "${build_packages[@]}"
    configure release "-DMANYBOX_V3_INCLUDE_DIR=${v3:+$v3/include}" "-DMANYBOX_V3_LIBRARY=$v3_library"
    local no_box2d="Box2D 2.4.1 is not installed: Debian 12 has it as libbox2d-dev"
    local no_v3="Box2D v3 needs --v3 FOLDER, where it is built or installed"
    if [[ -z $engines ]]; then
        if has_box2d; then engines=box2d,; else echo "dev: left out: $no_box2d" >&2; fi
        if [[ -n $v3 ]]; then engines+=v3,; else echo "dev: left out: $no_v3" >&2; fi
        engines+=manybox
    fi
    for engine in ${engines//,/ }; do
        case $engine in
        box2d) has_box2d || bench_error "$no_box2d" ;;
        v3) [[ -n $v3 ]] || bench_error "$no_v3" ;;
        manybox) ;;
        *) bench_error "there is no engine called '$engine': there are box2d, v3 and manybox" ;;
        esac
    done
    for engine in ${engines//,/ }; do
        cmake --build "$root/build/release" --parallel "$jobs" --target "stopwatch-$engine" >&2
    done
}

# run_stopwatch ENGINE THREADS LOAD: prints runs as tables.awk reads them.
run_stopwatch() {
    local name=$1 words=("$root/build/release/bin/stopwatch-$1" "$3") line
    $creation || words+=("$2" "$steps")
    case $1 in
    box2d) name=2.4.1 ;;
    manybox)
        name="Manybox${simd:+ on $simd}${listener:+ with a listener}${solver:+ with the $solver solver}"
        words=(env ${simd:+"MANYBOX_SIMD=$simd"} "MANYBOX_SOLVER=$solver" "${words[@]}" ${listener:+"$listener"})
        ;;
    esac
    "${words[@]}" | while read -r line; do printf '%s\t%s\t%s\n' "$name" "$2" "${line// /$'\t'}"; done
}

# The engines take turns, so that a busy spell on the machine does not fall on one alone.
time_load() {
    local round engine count counts
    for ((round = 0; round < repeats; ++round)); do
        for engine in ${engines//,/ }; do
            counts=${threads//,/ }
            if $creation || [[ $engine == box2d ]]; then counts=1; fi
            for count in $counts; do run_stopwatch "$engine" "$count" "$1"; done
        done
    done
}

time_all_loads() {
    local known scene
    known=$("$root/build/release/bin/stopwatch-${engines%%,*}")
    if $creation; then
        time_load --creation
        return
    fi
    [[ ${#scenes[@]} -gt 0 ]] || read -r -d '' -a scenes <<<"$known" || true
    for scene in "${scenes[@]}"; do
        grep -qxF -- "$scene" <<<"$known" || bench_error "'$scene' is not one of the benchmarks: ${known//$'\n'/ }"
    done
    for scene in "${scenes[@]}"; do
        echo "dev: timing $scene" >&2
        time_load "$scene"
    done
}

summarize_runs() { LC_ALL=C awk "$@" -f "$stopwatch_sources/tables.awk" <"$load"; }

draw_chart() {
    local gains=$root/build/bench-gains.tsv picture
    summarize_runs -v chart=1 >"$gains"
    picture=$(gnuplot -c "$stopwatch_sources/chart.gnuplot" "$gains")
    printf '%s\n' "$picture" >"$chart"
}

command_bench() {
    [[ ${1:-} != --alone ]] || run_manybox bench "${@:2}"
    local scenes=() engines='' threads=1 repeats=3 steps=0 simd=${MANYBOX_SIMD:-} solver='' listener='' creation=false
    local v3=${MANYBOX_V3:-} v3_library='' save=$root/build/bench.tsv load='' chart=''
    [[ $jobs -eq 1 ]] || threads+=,$((jobs < 32 ? jobs : 32))
    read_bench_options "$@"
    [[ -z $chart ]] || require "${chart_packages[@]}"
    mkdir -p "$root/build"
    if [[ -z $load ]]; then
        build_stopwatches
        time_all_loads >"$save.part" # Earlier runs outlive a command that fails.
        mv -- "$save.part" "$save"
        load=$save
    fi
    [[ -f $load ]] || bench_error "there is no file called '$load'"
    summarize_runs
    [[ -z $chart ]] || draw_chart
}
