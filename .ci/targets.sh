# Lets cargo build for other targets, and runs Windows programs. Source it after common.sh.
# shellcheck shell=bash disable=SC2154

# use_target TRIPLE: takes the installed standard library, or else makes one in $tools.
use_target() {
    local triple=$1 version sysroot variable
    [[ -d $(rustc --print target-libdir --target "$triple") ]] && return

    version=$(rustc --version | cut -d' ' -f2)
    sysroot=$tools/std-$version-$triple
    if [[ $triple == *-msvc ]]; then
        from_conda "${sysroot##*/}" --no-deps "rust-std-$triple=$version"
    elif [[ ! -f $sysroot/complete ]]; then
        from_conda "rust-src-$version" --no-deps "rust-src=$version"
        step build_std "$triple" "$tools/rust-src-$version/lib/rustlib/src/rust/library" "$sysroot"
    fi
    for variable in "CARGO_TARGET_${triple//-/_}"_{RUSTFLAGS,RUSTDOCFLAGS}; do
        export "${variable^^}=--sysroot=$sysroot"
    done
}

# build_std TRIPLE SOURCE SYSROOT
build_std() (
    local triple=$1 source=$2 sysroot=$3 object
    local lib=$sysroot/lib/rustlib/$triple/lib
    mkdir -p "$lib" "$sysroot/empty/src"
    cd "$sysroot/empty" || exit
    echo '#![no_std]' >src/lib.rs
    printf '%s\n' '[package]' 'name = "empty"' 'edition = "2021"' '[workspace]' \
        '[profile.release]' 'opt-level = 1' >Cargo.toml

    # The package's link-time optimisation needs the bitcode.
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source RUSTFLAGS=-Cembed-bitcode=yes
    cargo build --quiet --release --target "$triple" --target-dir target -Zbuild-std=std,panic_unwind,test
    cp "target/$triple"/release/deps/*.r{lib,meta} "$lib"
    if [[ $triple == *-windows-gnu ]]; then
        for object in rsbegin rsend; do
            rustc --target "$triple" --emit=obj -o "$lib/$object.o" "$source/rtstartup/$object.rs"
        done
    fi
    rm -r target
    touch "$sysroot/complete"
)

# Sets up MinGW's Rust target, and wine with code page 1252.
use_windows() {
    from_debian wine wine64 g++-mingw-w64-x86-64-posix
    use_target x86_64-pc-windows-gnu
    export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    # MinGW's own DLLs are in these folders.
    WINEPATH="$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)");/usr/x86_64-w64-mingw32/lib"
    export WINEPATH

    # Rust's runtime imports one function that wine 8 lacks.
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -f $library ]] || step wineboot --init
    [[ -f $library ]] || x86_64-w64-mingw32-gcc-posix -shared -x c - -ladvapi32 -o "$library" <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return SystemFunction036(bytes, count);
}
C
}
