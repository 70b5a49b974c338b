// Stands in for clr's header of this name, from which options.hpp needs nothing.
#pragma once

#define TOP_WAS_INCLUDED 1
