// A made-up tool that uses every feature of LLVM's OptTable, and the awkward corners of each.

include "llvm/Option/OptParser.td"

def SlashOption : OptionVisibility;
def BackEndVis : OptionVisibility;
def LinkerInput : OptionFlag;
def Costly : OptionFlag;

// An option gets the flags and the visibility of its direct group only.
def code_Group : OptionGroup<"<code>">, HelpText<"Code generation:">, Flags<[Costly]>,
                 Visibility<[BackEndVis]>;
def tune_Group : OptionGroup<"<tune>">, Group<code_Group>;
def level_Group : OptionGroup<"<level>">, Group<tune_Group>;
def grp_link : OptionGroup<"<link>">, HelpText<"Linking">, Flags<[LinkerInput]>;
def grp_empty : OptionGroup<"<empty>">;

class Everywhere : Visibility<[DefaultVis, SlashOption, BackEndVis]>;
class Slash : Visibility<[SlashOption]>;

// Every kind.
def v : Flag<["-"], "v">, Everywhere, HelpText<"Say more">;
def q : Flag<["-"], "q">, HelpText<"Say \"less\", or\nnothing">;
def O : Joined<["-"], "O">, Group<level_Group>, MetaVarName<"<level>">, Values<"0,1,s">,
        HelpText<"Optimise">;
def o : JoinedOrSeparate<["-"], "o">, Everywhere, MetaVarName<"file">, HelpText<"Write here">;
def target : Separate<["--", "-"], "target">, Group<code_Group>;
def Wl_COMMA : CommaJoined<["-"], "Wl,">, Group<grp_link>, Flags<[RenderAsInput]>;
def section : MultiArg<["-"], "section", 3>, Group<grp_link>, MetaVarName<"<a> <b> <c>">;
def Xfor : JoinedAndSeparate<["-"], "Xfor-">;
def _DASH_DASH : Option<["--"], "", KIND_REMAINING_ARGS>;
def link : Option<["/", "-"], "link", KIND_REMAINING_ARGS_JOINED>, Slash;

// Names that start one another.
def fast : Flag<["-"], "fast">, Group<tune_Group>, Flags<[HelpHidden]>, HelpText<"Hurry">;
def f : Joined<["-"], "f">, Group<code_Group>;
def fno_fast : Flag<["-"], "fno-fast">, Group<tune_Group>;
def O_flag : Flag<["-"], "O">, Alias<O>, AliasArgs<["1"]>;
def color : Flag<["--"], "color">;
def color_EQ : Joined<["--"], "color=">;

// Rendering.
def l : JoinedOrSeparate<["-"], "l">, Group<grp_link>, Flags<[RenderJoined]>;
def entry : Separate<["-"], "entry">, Flags<[RenderJoined]>;
def root_EQ : Joined<["--"], "root=">, Flags<[RenderSeparate]>;
def keep_EQ : CommaJoined<["--"], "keep=">, Flags<[RenderSeparate]>;

// Aliases.
def : Separate<["--"], "output">, Alias<o>;
def : Joined<["--"], "output=">, Alias<o>, Group<grp_link>;
def : Flag<["--"], "optimise">, Alias<O>;
def : Flag<["--"], "loud">, Alias<v>;
def : Joined<["--"], "loud=">, Alias<v>;
def : Flag<["--"], "gc">, Alias<Wl_COMMA>, AliasArgs<["--gc", "a,b"]>;
def : Flag<["--"], "keep">, Alias<keep_EQ>;
def : CommaJoined<["--"], "targets=">, Alias<target>;
def library : Separate<["--"], "library">, Alias<l>;
def : Flag<["--"], "maths">, Alias<library>, AliasArgs<["m"]>;

// One spelling with another meaning in each mode, and a target that its alias's mode lacks.
def U : JoinedOrSeparate<["/", "-"], "U">, Slash;
def _SLASH_O : Joined<["/", "-"], "O">, Slash, Alias<O>;
def question : Flag<["/??", "-??"], "">, Slash,
               HelpTextForVariants<[SlashOption], "Show the help">;

// The order of rows hides these: wholly, in one mode, or under the first of their prefixes.
def warn : Joined<["--", "-"], "warn">;
def warn_flag : Flag<["-"], "warn">;
def trace : Flag<["--", "-"], "trace">, Slash;
def trace_value : Separate<["-"], "trace">, Everywhere;
def map : Flag<["--", "-"], "map">, Everywhere;
def map_file : JoinedOrSeparate<["-", "/"], "map">, Everywhere;
def : Joined<["--"], "map-file=">, Alias<map_file>;
def : Flag<["--"], "warn-all">, Alias<warn_flag>;
def dashed : Flag<["-"], "-dashed">;
def unseen : Flag<["-"], "unseen">, Visibility<[]>;

// Names that clash or are reserved as ids.
def input : Separate<["-"], "input">;
def include_ : Separate<["-"], "include">, EnumName<"include">;
def self : Flag<["-"], "self">;
def _3d : Flag<["-"], "3d">;
