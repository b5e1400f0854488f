/* RFC 4180, with line feeds. */
#include "formats.h"

#include "figures.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void put_text(FILE *out, const char *raw, char separator)
{
    char *text = text_printable(raw, raw ? strlen(raw) : 0);
    const bool quoted = strpbrk(text, ",\"\n");
    if (quoted)
        fputc('"', out);
    /* A spreadsheet would run this as a formula. */
    if (*text && strchr("=+-@\t", *text))
        fputc('\'', out);
    for (const char *c = text; *c; c++) {
        if (*c == '"')
            fputc('"', out);
        fputc(*c, out);
    }
    fprintf(out, "%s%c", quoted ? "\"" : "", separator);
    free(text);
}

static void put_number(FILE *out, double value)
{
    if (!isnan(value))
        fprintf(out, "%.10g", value);
    fputc(',', out);
}

void export_csv(const struct run *run, FILE *out)
{
    fputs("name,status,value,unit,seconds,value_low,value_high,baseline_value,change,change_low,"
          "change_high,verdict,device,platform,driver_version,message\n",
          out);
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        put_text(out, result->name, ',');
        put_text(out, status_name(result->status), ',');
        put_number(out, result->value);
        put_text(out, result->unit, ',');
        const double numbers[] = {result->seconds,        result->value_low, result->value_high,
                                  result->baseline_value, result->change,    result->change_low,
                                  result->change_high};
        for (size_t j = 0; j < COUNT(numbers); j++)
            put_number(out, numbers[j]);
        put_text(out, verdict_name(result->verdict), ',');
        char *device = run_device_label(run, result->device);
        put_text(out, device, ',');
        free(device);
        put_text(out, run_device(run, result->device)->platform, ',');
        put_text(out, run_device(run, result->device)->driver_version, ',');
        put_text(out, result->message, '\n');
    }
}
