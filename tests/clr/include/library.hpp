// Stands in for clr's header of this name, with the two names that options.hpp needs.
#pragma once

namespace amd {
enum LibrarySelector { LibraryUndefined, SomeLibrary };
}
