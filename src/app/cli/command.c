#include "app/cli/command.h"

#include <math.h>
#include <stdarg.h>

#include "app/cli/help.h"
#include "base/text.h"

void tg_notice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("throng: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
}

static throng_status read_number(const tg_option *option, const char *text, void *member,
                                 throng_error *error) {
    const bool whole = option->type == TG_OPTION_WHOLE;
    double value = 0;
    if (!tg_parse_number(text, &value) || value < option->low || value > option->high ||
        (whole && value != floor(value))) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: %s takes a %snumber from %.15g to %.15g, not '%s'", option->name,
                       whole ? "whole " : "", option->low, option->high, text);
    }
    if (whole) {
        *(int64_t *)member = (int64_t)value;
    } else {
        *(double *)member = value;
    }
    return THRONG_OK;
}

static throng_status read_choice(const tg_option *option, const char *text, int *choice,
                                 throng_error *error) {
    for (int i = 0; option->choices[i]; i++) {
        if (strcmp(text, option->choices[i]) == 0) {
            *choice = i;
            return THRONG_OK;
        }
    }
    const tg_option listed = {.choices = option->choices};
    return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: %s takes one of %s, not '%s'", option->name,
                   tg_option_value_name(&listed).text, text);
}

static throng_status append(tg_texts *texts, const char *text, throng_error *error) {
    return TG_PUSH(*texts, text) ? THRONG_OK : TG_FAIL_MEMORY(error, "the command line");
}

static throng_status store(const tg_option *option, const char *text, void *settings,
                           throng_error *error) {
    void *member = (char *)settings + option->offset;
    switch (option->type) {
    case TG_OPTION_FLAG:
        *(bool *)member = true;
        return THRONG_OK;
    case TG_OPTION_TEXT:
        *(const char **)member = text;
        return THRONG_OK;
    case TG_OPTION_LIST:
        return append(member, text, error);
    case TG_OPTION_CHOICE:
        return read_choice(option, text, member, error);
    default:
        return read_number(option, text, member, error);
    }
}

static throng_status find_option(const tg_subcommand *command, const char *word,
                                 const tg_option **found, throng_error *error) {
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    tg_suggestion suggestion = {.name = name};
    for (const tg_option *option = command->options; option->name; option++) {
        if (strcmp(name, option->name) == 0) {
            *found = option;
            return THRONG_OK;
        }
        tg_suggestion_offer(&suggestion, option->name);
    }
    return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: %s has no option '%s'; %s", command->name,
                   name, tg_suggestion_text(&suggestion));
}

/* Reads the option at *words, and leaves that at the last word that it used. */
static throng_status read_option(const tg_subcommand *command, char ***words, void *settings,
                                 throng_error *error) {
    const tg_option *option = NULL;
    TG_TRY(find_option(command, **words, &option, error));
    const char *equals = strchr(**words, '=');
    if (option->type == TG_OPTION_FLAG) {
        return equals
                   ? TG_FAIL(error, THRONG_ERROR_INPUT, "throng: %s takes no value", option->name)
                   : store(option, "", settings, error);
    }
    const char *value = equals ? equals + 1 : *++*words;
    if (!value || !*value || (!equals && strncmp(value, "--", 2) == 0)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: %s needs a value: %s %s", option->name,
                       option->name, tg_option_value_name(option).text);
    }
    return store(option, value, settings, error);
}

static throng_status check_operands(const tg_subcommand *command, const tg_texts *operands,
                                    throng_error *error) {
    if (operands->count < command->min_operands) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: %s needs a file: throng %s %s",
                       command->name, command->name, command->operands);
    }
    if (operands->count > command->max_operands) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: '%s' is one argument too many: throng %s %s",
                       operands->items[command->max_operands], command->name, command->operands);
    }
    return THRONG_OK;
}

static throng_status read_words(const tg_subcommand *command, tg_call *call, void *settings,
                                throng_error *error) {
    bool options_ended = false;
    for (char **word = call->argv + 2; *word; word++) {
        if (options_ended || (*word)[0] != '-') {
            TG_TRY(append(&call->operands, *word, error));
        } else if (strcmp(*word, "--") == 0) {
            options_ended = true;
        } else {
            TG_TRY(read_option(command, &word, settings, error));
        }
    }
    return check_operands(command, &call->operands, error);
}

static bool asks_for_help(char **words) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0) {
            return true;
        }
    }
    return false;
}

static void free_settings(const tg_subcommand *command, void *settings) {
    for (const tg_option *option = command->options; option->name; option++) {
        if (option->type == TG_OPTION_LIST) {
            const tg_texts *list = (void *)((char *)settings + option->offset);
            tg_free((void *)list->items);
        }
    }
    tg_free(settings);
}

throng_status tg_subcommand_call(const tg_subcommand *command, tg_call *call, throng_error *error) {
    if (asks_for_help(call->argv + 2)) {
        tg_help_command(command);
        return THRONG_OK;
    }
    void *settings = tg_resize(NULL, command->settings_size);
    if (!settings) {
        return TG_FAIL_MEMORY(error, "the command line");
    }
    memcpy(settings, command->defaults, command->settings_size);
    throng_status status = read_words(command, call, settings, error);
    if (status == THRONG_OK) {
        call->settings = settings;
        status = command->run(call, error);
    }
    tg_free((void *)call->operands.items);
    free_settings(command, settings);
    return status;
}
