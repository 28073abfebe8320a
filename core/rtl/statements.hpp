// Just enough of Verilog's structure to find where things end.
#pragma once
#include "core/temporal/tokens.hpp"

namespace cohort {

/// The index just past the statement or module item that starts at `at`.
size_t afterStatement(TokenSpan tokens, size_t at);

/// The index just past the next `;` outside brackets.
size_t afterDeclaration(TokenSpan tokens, size_t at);

/// The index just past a module's parameters and ports.
size_t afterModuleHeader(TokenSpan module);

/// The index past the `: name` that may follow an `end` keyword, where `at` is just past that keyword.
size_t afterEndLabel(TokenSpan tokens, size_t at);

/// What is inside the bracket at `open`.
TokenSpan insideBrackets(TokenSpan tokens, size_t open);

/// Adds an undriven wire, just after the module's header.
void declareWire(Tokens& module, std::string_view name);

/// Appends tokens, or text, as if they stood on the line of `place`.
void appendAt(Tokens& out, TokenSpan tokens, const Token& place);
void appendAt(Tokens& out, std::string_view text, const Token& place);

}  // namespace cohort
