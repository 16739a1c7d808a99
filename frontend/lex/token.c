#include "frontend/lex/token.h"

const char *token_kind_name(TokenKind kind) {
    static const char names[][sizeof "__builtin_choose_expr" + 8] = {
#define TOKEN(kind, description) description,
#include "frontend/lex/tokens.def"
    };
    return names[kind];
}

const char *token_spelling(const Token *token) {
    bool is_spelled = token->kind != TOKEN_EMBED && token->spelling;
    return is_spelled ? token->spelling->text : token_kind_name(token->kind);
}
