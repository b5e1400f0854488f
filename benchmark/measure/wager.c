#include "wager.h"

#include "die.h"
#include "order.h"

#include <math.h>
#include <stdlib.h>

/* A wrong value is ruled out when the purse has grown this much. */
#define WINNING_PURSE 20.0
/* The most of the purse that one bet risks. Five bold bets win, and BOLD_BETS do if one is lost. A
 * figure that needs more has outliers, on which bold bets lose too much. */
#define BOLD_STAKE 0.83
#define CAUTIOUS_STAKE 0.6
/* Of the band: the scatter that is assumed before there are pairs. */
#define FIRST_SCATTER 0.3
/* Of the scatter: MAX_PAIRS cannot show a smaller distance, so no bet is sized for one. */
#define LEAST_DISTANCE 0.25
#define LEAST_SCATTER 1e-6
#define SURVEY_GROWTH 1.25

enum { BOLD_BETS = 9, BISECTIONS = 40 };

static double stake(size_t bet)
{
    return bet < BOLD_BETS ? BOLD_STAKE : CAUTIOUS_STAKE;
}

void wager_start(struct wager *wager, double band)
{
    *wager = (struct wager){.band = band, .scatter = fmax(FIRST_SCATTER * band, LEAST_SCATTER)};
}

/* The median distance between two differences, which neither a change nor an outlier moves. A
 * difference of 0 and FIRST_SCATTER are counted in, so that one pair already gives an answer. */
static double survey_scatter(const struct wager *wager)
{
    double *distances = allocate(wager->count * (wager->count + 1) / 2 + 1, sizeof *distances);
    size_t count = 0;
    distances[count++] = FIRST_SCATTER * wager->band;
    for (size_t i = 0; i < wager->count; i++) {
        distances[count++] = fabs(wager->differences[i]);
        for (size_t j = 0; j < i; j++)
            distances[count++] = fabs(wager->differences[i] - wager->differences[j]);
    }
    sort_numbers(distances, count);
    /* The lower of two in the middle, as the higher may be an outlier's. */
    const double scatter = distances[(count - 1) / 2];
    free(distances);
    return fmax(scatter, LEAST_SCATTER);
}

/* The bet is sized by the earlier pairs alone, or it would not be fair. Under normal noise, this
 * steepness makes the purse grow fastest. */
void wager_add(struct wager *wager, double difference)
{
    const double scatter = wager->scatter;
    wager->steepness[wager->count] =
        fmax(wager->band, LEAST_DISTANCE * scatter) / (scatter * scatter * stake(wager->count));
    wager->differences[wager->count++] = difference;
    if (wager->count >= wager->next_survey) {
        wager->scatter = survey_scatter(wager);
        wager->next_survey = (size_t)ceil((double)wager->count * SURVEY_GROWTH);
    }
}

/* A pair pays the more, the further it lies in that direction. So whatever is shown of one value
 * also holds of those behind it. */
bool wager_shows(const struct wager *wager, enum direction direction, double value)
{
    double purse = 1;
    for (size_t i = 0; i < wager->count && purse < WINNING_PURSE; i++)
        purse *=
            1 + stake(i) * tanh(wager->steepness[i] * direction * (wager->differences[i] - value));
    return purse >= WINNING_PURSE;
}

double wager_bound(const struct wager *wager, enum direction direction, double shown)
{
    /* No pair lies beyond this, so no bet against it wins. */
    double open = quantile(wager->differences, wager->count, direction == ABOVE);
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (shown + open) / 2;
        if (wager_shows(wager, direction, middle))
            shown = middle;
        else
            open = middle;
    }
    return shown;
}
