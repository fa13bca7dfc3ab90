#!/usr/bin/env bash
# Stands in for rustc, and adds libFuzzer's coverage to Klaub, its escape parser and the targets.
case " $* " in
  *" --crate-name klaub "* | *" --crate-name klaub_fuzz "* | *" --crate-name vte "* | *"fuzz_targets/"*)
    exec "$@" -Copt-level=1 -Cdebug-assertions -Coverflow-checks -Cpasses=sancov-module \
      -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares}
    ;;
esac
exec "$@"
