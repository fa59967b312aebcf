#include "playtest/form.h"

#include <stdio.h>

#include "tui/theme.h"

/* A digit extends the number typed so far if that gives one of the options. 0 alone means ten. */
static void type_digit(struct form *form, int digit, int options)
{
    int number = 10 * form->typed + digit;
    if (!form->typed || number > options)
        number = digit ? digit : 10;
    if (number <= options)
        form->chosen = form->typed = number;
}

void form_handle(struct form *form, struct event event)
{
    int options = question_options(form->question);
    if (!options) {
        field_handle(&form->field, event);
        return;
    }
    if (event.kind != EVENT_KEY)
        return;
    if (event.key >= '0' && event.key <= '9') {
        type_digit(form, (int)event.key - '0', options);
        return;
    }
    form->typed = 0;
    if (event.key == PRESS_RIGHT || event.key == PRESS_DOWN)
        form->chosen = MIN(form->chosen + 1, options);
    else if (event.key == PRESS_LEFT || event.key == PRESS_UP)
        form->chosen = MAX(form->chosen - 1, 1);
}

void form_fill(struct form *form, const char *answer)
{
    if (question_options(form->question)) {
        form->chosen = question_find_option(form->question, answer);
    } else {
        field_set(&form->field, answer);
        form->field.selected = false; /* typing continues the text instead of replacing it */
    }
}

const char *form_answer(struct form *form)
{
    const struct question *question = form->question;
    if (question_options(question) && !form->chosen)
        return NULL;
    if (question->choices.count)
        return question->choices.items[form->chosen - 1];
    if (question->scale)
        snprintf(form->field.text, sizeof form->field.text, "%d", form->chosen);
    return form->field.text;
}

static void draw_scale(const struct form *form, struct page *page)
{
    const struct question *question = form->question;
    const struct canvas *canvas = &page->canvas;
    int pitch = CLAMP(canvas->width / question->scale, 3, 8), x = 0;
    for (int rating = 1; rating <= question->scale; rating++) {
        bool chosen = rating == form->chosen;
        x = canvas_print(
            canvas, (rating - 1) * pitch, page->y, chosen ? THEME_CHOSEN : THEME_STATUS,
            pitch > 5 ? (chosen ? "[ %d ]" : "  %d  ") : (chosen ? "[%d]" : " %d "), rating);
    }
    page->y++;
    int low = canvas_text_width(canvas, question->low);
    int high = canvas_text_width(canvas, question->high);
    if (low + 2 + high <= x) {
        canvas_text(canvas, 0, page->y, THEME_DIM, question->low);
        canvas_text(canvas, x - high, page->y++, THEME_DIM, question->high);
    } else {
        if (low)
            page_print(page, THEME_DIM, "1: %s", question->low);
        if (high)
            page_print(page, THEME_DIM, "%d: %s", question->scale, question->high);
    }
    if (form->chosen)
        page->focus = page->y - 1;
}

void form_draw(const struct form *form, struct page *page)
{
    const struct question *question = form->question;
    page_print(page, THEME_STRONG, "%s", question->ask);
    page->y++;
    if (question->scale) {
        draw_scale(form, page);
    } else if (question->choices.count) {
        for (int i = 1; i <= (int)question->choices.count; i++)
            page_item(page, i == form->chosen, THEME_TEXT, "%d  %s", i,
                      question->choices.items[i - 1]);
    } else {
        page_field(page, &form->field);
    }
}

const char *form_hints(const struct form *form)
{
    if (form->question->scale)
        return "arrows/digits choose|Enter answer";
    if (form->question->choices.count)
        return "arrows choose|Enter answer";
    return *form->field.text ? "Enter answer" : "Enter skip";
}
