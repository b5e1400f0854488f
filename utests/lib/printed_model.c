/* The host's printf gives the text wherever the specification allows only one. */
#include "printed.h"

#include <ctype.h>
#include <fenv.h>

static const char *host_format(const struct ocl_print_form *form, const char *length,
                               char conversion)
{
    return ocl_format("%%%s%.0d%s%s%c", form->flags, form->width, form->precision, length,
                      conversion);
}

/* Puts the sign, the padding and the conversion's case to a lower-case text. */
static const char *dressed(const struct ocl_print_form *form, char conversion, bool negative,
                           const char *base, const char *body)
{
    const char *sign = negative                   ? "-"
                       : strchr(form->flags, '+') ? "+"
                       : strchr(form->flags, ' ') ? " "
                                                  : "";
    const bool left = strchr(form->flags, '-'), zeros = *base && !left && strchr(form->flags, '0');
    const int spare = form->width - (int)(strlen(sign) + strlen(base) + strlen(body));
    const char *padding = zeros && spare > 0 ? ocl_format("%0*d", spare, 0) : "";
    char *text = ocl_format("%*s", left ? -form->width : form->width,
                            ocl_format("%s%s%s%s", sign, base, padding, body));

    for (char *at = text; isupper(conversion) && *at; at++)
        *at = toupper(*at);
    return text;
}

/* The driver chooses between "inf" and "infinity", and a NaN's sign and any text in brackets. */
static bool may_print_special(const struct ocl_print_form *form, char conversion, ocl_real value,
                              const char *text, const char **example)
{
    const char *opening = strchr(text, '('), *closing = strrchr(text, ')');

    *example = dressed(form, conversion, value < 0, "", isinf(value) ? "inf" : "nan");
    if (isinf(value))
        return strcmp(text, *example) == 0 ||
               strcmp(text, dressed(form, conversion, value < 0, "", "infinity")) == 0;
    const bool has_brackets = opening && closing > opening;
    const char *body =
        has_brackets ? ocl_format("nan%.*s", (int)(closing + 1 - opening), opening) : "nan";
    const char *expected = dressed(form, conversion, strchr(text, '-'), "", body);
    return strcasecmp(text, expected) == 0 && strstr(text, isupper(conversion) ? "NAN" : "nan");
}

/* The driver chooses the first digit, and so the exponent; without a precision, also how many
 * zeros end the digits. Both are read from its text. */
static const char *hexadecimal_like(const struct ocl_print_form *form, char conversion,
                                    ocl_real value, const char *text)
{
    const char *point = strchr(text, '.'), *power = strpbrk(text, "pP");
    if (!power)
        return NULL;
    const int exponent = value == 0 ? 0 : (int)strtol(power + 1, NULL, 10);
    const int digits = *form->precision ? (int)strtol(form->precision + 1, NULL, 10)
                       : point          ? (int)(power - point - 1)
                                        : 0;
    const ocl_real exact = ldexpl(fabsl(value), 4 * digits - exponent), rounded = rintl(exact);
    const ocl_real first = floorl(ldexpl(rounded, -4 * digits));
    if (digits < 0 || digits > 15 || first > 15 || (first == 0 && value != 0) ||
        (!*form->precision && rounded != exact))
        return NULL;
    const unsigned long long fraction = rounded - ldexpl(first, 4 * digits);
    return dressed(form, conversion, signbit(value), "0x",
                   ocl_format("%x%s%.*llxp%+d", (unsigned)first,
                              digits || strchr(form->flags, '#') ? "." : "", digits, fraction,
                              exponent));
}

static bool may_print_real(const struct ocl_print_form *form, char conversion, ocl_real value,
                           const char *text, const char **example)
{
    const char *format = host_format(form, "L", conversion);
    /* The specification does not say which way a tie is rounded. */
    const ocl_real candidates[] = {value, nextafterl(value, 0), nextafterl(value, 2 * value)};

    *example = ocl_format(host_format(form, "", conversion), (double)value);
    for (size_t i = 0; i < OCL_COUNT(candidates); i++) {
        const char *allowed = tolower(conversion) == 'a'
                                  ? hexadecimal_like(form, conversion, candidates[i], text)
                                  : ocl_format(format, candidates[i]);
        if (allowed && strcmp(text, allowed) == 0)
            return true;
    }
    return false;
}

/* A device that rounds to zero may cut the digits off, as the conformance tests expect of it. */
static bool may_print_cut(const struct ocl_print_form *form, char conversion, ocl_real value,
                          const char *text)
{
    if (ocl_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_ROUND_TO_NEAREST)
        return false;
    const int rounding = fegetround();
    fesetround(FE_TOWARDZERO);
    const char *cut = ocl_format(host_format(form, "", conversion), (double)value);
    fesetround(rounding);
    return strcmp(text, cut) == 0;
}

bool ocl_may_print_as(const struct ocl_print_form *form, char conversion,
                      const struct ocl_type *type, ocl_real value, const char *text,
                      const char **example)
{
    if (type->digits && !isfinite(value))
        return may_print_special(form, conversion, value, text, example);
    if (type->digits)
        return may_print_real(form, conversion, value, text, example) ||
               may_print_cut(form, conversion, value, text);
    const struct ocl_type *shown = ocl_integer_type(type->size, strchr("di", conversion));
    const uint64_t bits = ocl_to_bits(shown, ocl_from_bits(shown, ocl_to_bits(type, value)));
    *example = ocl_format(host_format(form, "ll", conversion), (unsigned long long)bits);
    return strcmp(text, *example) == 0;
}
