// A reader for each language that defines things. Nothing is executed, and what is not understood is passed over.
#pragma once

#include <deque>
#include <functional>
#include <set>
#include <string>

#include "game/actors/actor_class.hpp"
#include "game/actors/script_files.hpp"

namespace cleave::detail::inline game {

// Classes past this many, in one language, are left unread.
constexpr std::size_t max_actor_classes = 100'000;

using ActorClasses = std::deque<ActorClass>;

// Each gives its classes in the order of the files. Their texts lie in those of `scripts`.
ActorClasses read_decorate(ScriptFiles& scripts);
ActorClasses read_zscript(ScriptFiles& scripts);
ActorClasses read_edf(ScriptFiles& scripts);

// Gives `visit` each word outside EDF's blocks, with the scanner after it, for as long as it returns true.
void read_edf_blocks(ScriptFiles& scripts, const std::function<bool(const ScriptToken&, ScriptScanner&)>& visit);

// The names, in capitals, of the classes that MODELDEF draws as models.
std::set<std::string> read_model_classes(ScriptFiles& scripts);

}  // namespace cleave::detail::inline game
