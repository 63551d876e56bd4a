/* Linked to an instrumented C or C++ program, after runtime.h. It is a file of its own, so that neither its
   headers nor the learner's macros disturb the other. */
#undef mmap
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long long job[512];
static int job_length;
static FILE *job_text, *log_file;
/* While `reading` is set, a fault returns to `rescue`. */
static jmp_buf rescue;
static volatile int reading;
static void (*before_a_crash)(void);

static void start_hook(void), catch_signal(int number);

__attribute__((constructor(101))) static void start(void) {
    /* Older libraries of Windows cannot read or print a long long. */
    double number;
    if (!(job_text = fopen("gridcoach.job", "rb"))) exit(1);
    while (job_length < 512 && fscanf(job_text, "%lf", &number) == 1) job[job_length++] = (long long)number;
    getc(job_text);
    start_hook();
}

static void stop(int code) {
    if (log_file) fflush(log_file);
    _Exit(code);
}

static void on_signal(int number) {
    catch_signal(number);
    if (reading) longjmp(rescue, 1);
    if (before_a_crash) before_a_crash();
    fflush(log_file);
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_signal(int number) {
#ifdef _WIN32
    signal(number, on_signal);
#else
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = on_signal;
    action.sa_flags = SA_NODEFER | SA_ONSTACK;
    sigaction(number, &action, NULL);
#endif
}

/* What is logged survives a crash. */
static void open_log(void) {
    if (!(log_file = fopen("gridcoach.trace", "ab"))) exit(1);
    catch_signal(SIGSEGV);
    catch_signal(SIGABRT);
    catch_signal(SIGFPE);
    catch_signal(SIGILL);
#ifndef _WIN32
    catch_signal(SIGBUS);
    catch_signal(SIGTRAP);
#endif
}

// HOOK edits
int gridcoach_edit;
char gridcoach_site[1 << 16];
static long long ticks;

static void tell_work(void) {
    static char marks[1 << 15];
    long count = 0;
    while (count < ticks / 64 && count < (long)sizeof marks) marks[count++] = 1;
    fwrite(marks, 1, count, stderr);
    fflush(stderr);
}

static void start_hook(void) {
    gridcoach_edit = (int)job[1];
    for (int k = 2; k < job_length; k++) gridcoach_site[job[k]] = 1;
    atexit(tell_work);
}

void gridcoach_tick(void) {
    if (++ticks < job[0]) return;
    tell_work();
    stop(1);
}

// HOOK turns
static long long turns[4096], logged[4096];

static void start_hook(void) { open_log(); }

void gridcoach_enter(int loop) { turns[loop] = 0; }

void gridcoach_turn(int loop) {
    if (++turns[loop] < 2 * logged[loop]) return;
    logged[loop] = turns[loop];
    fprintf(log_file, "%d %.0f\n", loop, (double)turns[loop]);
    fflush(log_file);
    if (loop == job[0] && turns[loop] >= job[1]) stop(1);
}

// HOOK resets
enum { MOST_VARIABLES = 256 };
static int turn, is_chosen[MOST_VARIABLES], last_turn[MOST_VARIABLES];
static void *first[MOST_VARIABLES];

static void start_hook(void) {
    for (int k = 0; k < job_length; k++) is_chosen[job[k]] = 1;
}

void gridcoach_begin(void) { turn++; }

/* A static variable's place is passed at every call of its function, and only a case's first counts. */
int gridcoach_due(int number) {
    if (!is_chosen[number] || last_turn[number] == turn) return 0;
    last_turn[number] = turn;
    return 1;
}

void gridcoach_reset_bytes(int number, void *place, unsigned long bytes) {
    if (!first[number]) first[number] = memcpy(malloc(bytes), place, bytes);
    else if (memcmp(place, first[number], bytes)) memcpy(place, first[number], bytes);
}

// HOOK stamps
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/mman.h>
#endif

volatile int *gridcoach_now;

static void start_hook(void) {
    FILE *file = fopen("gridcoach.trace", "r+b");
    if (!file) exit(1);
#ifdef _WIN32
    HANDLE mapping = CreateFileMappingA((HANDLE)_get_osfhandle(_fileno(file)), 0, PAGE_READWRITE, 0, 0, 0);
    gridcoach_now = (volatile int *)MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0);
#else
    gridcoach_now = (volatile int *)mmap(0, 2 * sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
#endif
}

// HOOK recording
#include <time.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

/* job.py describes the job, and log.py the log. */
enum { ROUND_PROBE, CASE_PROBE, CASES_END, CASE, FIRST, LAST, MILLISECONDS, BYTES, FINE_EVENTS, PROBES, VARIABLES, FOCUSED };
enum { LOGS = 1, LOOKS = 2, GLANCES = 4, FOCUSES = 8, COUNTS = 16, LEAVES_ROUNDS = 32 };
enum { OUTERMOST, OUTER, COARSE, FINE };
enum { MOST_PROBES = 1 << 15, MOST_VARIABLES = 1 << 12, MOST_TEXT = 1 << 22, MOST_COUNT = 2000, MOST_CALLS = 400000 };
enum { FUEL = 1 << 14, SHORTEST_TAIL = 8, DEEPEST_OBJECT = 3, MOST_LINKS = 15, DEEPEST = 64, BUCKETS = 1 << 14, UNFOCUSED = 1000, MOST_ORIGINS = 16, EVENT_BYTES = 200 };

struct gridcoach_slot *gridcoach_slots[MOST_VARIABLES];
char gridcoach_on[MOST_PROBES];
int gridcoach_last, gridcoach_fuel;
void (*gridcoach_flush)(void);

static char tables[4][MOST_PROBES], text[MOST_TEXT], *shown[MOST_VARIABLES + 1];
static int counts[MOST_PROBES], table = -1, calls, is_busy, is_finished, has_started;
static long long length, round_now, case_now, logged_bytes, fine_left, printed[2];
static clock_t fine_start;

/* Values. Each ends with a comma, which whatever closes round it takes back. */

static struct { char closing[3]; int step, is_object; } opened[DEEPEST];
static int depth, step, objects;

/* The field that is being written, and the nodes of the list that led to it. */
static const char *field_name = "";
static const void *links[MOST_LINKS];
static int link_count;

/* The few bytes that the focus was last read from, outermost first. While they stay, so does the focus.
   A full list means that there are too many, or that they may be freed. */
static struct { const void *place; gridcoach_size size; char bytes[32]; } origins[MOST_ORIGINS];
static int origin_count = MOST_ORIGINS;

static void add_origin(const void *place, gridcoach_size size) {
    if (size > sizeof origins->bytes) origin_count = MOST_ORIGINS;
    if (origin_count == MOST_ORIGINS) return;
    origins[origin_count].place = place, origins[origin_count].size = size;
    memcpy(origins[origin_count++].bytes, place, size);
}

static void add(char character) {
    if (length == MOST_TEXT - 1) longjmp(rescue, 1);
    text[length++] = character;
}

static void add_all(const char *characters) {
    while (*characters) add(*characters++);
}

static void add_digits(unsigned long long number) {
    char digits[20];
    int count = 0;
    do digits[count++] = (char)('0' + number % 10); while (number /= 10);
    if (length + count >= MOST_TEXT - 1) longjmp(rescue, 1);
    while (count) text[length++] = digits[--count];
}

static void add_unknown(void) { add_all("{\"?\":0},"); }

void gridcoach_start(const char *opening) {
    if (depth == DEEPEST) longjmp(rescue, 1);
    add_all(opening);
    strcpy(opened[depth].closing, *opening == '[' ? "]" : opening[strlen(opening) - 1] == '[' ? "]}" : "}");
    opened[depth].is_object = 0;
    opened[depth++].step = step;
    step = opening[1] ? UNFOCUSED : step + 1;
}

void gridcoach_end(void) {
    length -= text[length - 1] == ',';
    add_all(opened[--depth].closing);
    add(',');
    step = opened[depth].step;
    objects -= opened[depth].is_object;
}

int gridcoach_object(void) {
    if (objects == DEEPEST_OBJECT) return add_unknown(), 0;
    gridcoach_start("{");
    objects++;
    return opened[depth - 1].is_object = 1;
}

void gridcoach_text(const char *characters, gridcoach_size count) {
    char escape[8];
    origin_count = MOST_ORIGINS;
    add('"');
    for (gridcoach_size at = 0; at < count; at++) {
        unsigned code = (unsigned char)characters[at], more = code >> 5 == 6 ? 1 : code >> 4 == 14 ? 2 : 0;
        if (more && at + more < count)
            for (code &= 63 >> more; more--;) code = code << 6 | (characters[++at] & 63);
        if (code < ' ' || code > '~' || code == '"' || code == '\\') sprintf(escape, "\\u%04x", code), add_all(escape);
        else add((char)code);
    }
    add_all("\",");
}

void gridcoach_key(const char *name) {
    gridcoach_text(name, strlen(name));
    text[length - 1] = ':';
    field_name = name;
}

void gridcoach_open(struct gridcoach_list *list) {
    long long at = FOCUSED + 1 + job[FOCUSED] + step;
    list->only = at < job_length ? job[at] : -1;
    gridcoach_start("[");
    list->at = list->run = 0;
    list->run_start = list->item_start = length;
}

static void end_item(struct gridcoach_list *list) {
    long long size = length - list->item_start;
    if (!size) return;
    int is_same = list->run * size == list->item_start - list->run_start && !memcmp(text + list->run_start, text + list->item_start, size);
    if (!is_same) list->run = 0, list->run_start = list->item_start;
    list->run++;
    list->item_start = length;
}

int gridcoach_next(struct gridcoach_list *list) {
    origin_count = MOST_ORIGINS;
    end_item(list);
    return list->at++ == list->only || list->only < 0;
}

/* The last item stands `more` times again. */
void gridcoach_close(struct gridcoach_list *list, long long more) {
    end_item(list);
    if (list->run + more >= SHORTEST_TAIL) {
        char head[40];
        long long size = (length - list->run_start) / list->run, room = sprintf(head, "{\"*\":[%.0f,", (double)(list->run + more));
        if (list->run_start + room + size + 8 > MOST_TEXT) longjmp(rescue, 1);
        memmove(text + list->run_start + room, text + list->run_start, size);
        memcpy(text + list->run_start, head, room);
        length = list->run_start + room + size - 1;
        add_all("]}");
    }
    gridcoach_end();
}

static void add_items(const char *first, long long count, const struct gridcoach_part *element) {
    struct gridcoach_list list;
    long long size = element->size, low = 0, high = count - 1;
    gridcoach_open(&list);
    if (list.only >= 0) {
        if (list.only < count) gridcoach_value(first + list.only * size, element);
        return gridcoach_end();
    }
    /* Most of a large array is unused, so the first of the equal items at its end is sought by halving. */
    while (low < high) {
        long long middle = (low + high) / 2;
        if (memcmp(first + middle * size, first + (middle + 1) * size, (high - middle) * size)) low = middle + 1;
        else high = middle;
    }
    long long written = count - low < SHORTEST_TAIL ? count : low + 1;
    for (long long at = 0; at < written; at++) gridcoach_next(&list), gridcoach_value(first + at * size, element);
    gridcoach_close(&list, count - written);
}

static struct block { const void *start; gridcoach_size size; struct block *next; } *blocks[BUCKETS];
static gridcoach_size counted = 1;

static struct block **block_at(const void *start) {
    struct block **link = &blocks[(gridcoach_size)start / 16 % BUCKETS];
    while (*link && (*link)->start != start) link = &(*link)->next;
    return link;
}

gridcoach_size gridcoach_count(gridcoach_size count) { return counted *= count, count; }

void *gridcoach_made(void *start, gridcoach_size unit) {
    struct block **link = block_at(start);
    if (!*link) *link = (struct block *)calloc(1, sizeof **link);
    (*link)->start = start, (*link)->size = counted * unit, counted = 1;
    return start;
}

static int is_in_field(const char *start) { return text[length - 1] == ':' && !strncmp(field_name, start, 3); }

/* The next node of a list counts for no level. Of the one before, only its own values are shown. */
static void add_struct(const char *start, const struct gridcoach_part *element) {
    int outer = objects, outer_links = link_count, is_link = objects && objects < DEEPEST_OBJECT;
    if (is_link && (is_in_field("nex") || is_in_field("nxt"))) {
        objects = link_count == MOST_LINKS ? DEEPEST_OBJECT : outer - 1;
        for (int k = 0; k < link_count; k++)
            if (links[k] == start) objects = DEEPEST_OBJECT;
    } else if (is_link && (is_in_field("pre") || is_in_field("prv") || is_in_field("bef"))) objects = DEEPEST_OBJECT - 1;
    if (link_count < MOST_LINKS) links[link_count++] = start;
    gridcoach_value(start, element);
    objects = outer, link_count = outer_links;
}

/* A pointer reaches as far as the array or the allocation that it starts. Any other shows only a struct. */
static void add_pointed(const char *start, const struct gridcoach_part *element) {
    gridcoach_size size = *block_at(start) ? (*block_at(start))->size : 0;
    int is_struct = element->kind == '{' || element->offset;
    origin_count = MOST_ORIGINS;
    /* In a field, a pointer to the first struct of an array is a link to that one. */
    for (int k = 0; k < job[VARIABLES] && !size && !(is_struct && objects); k++)
        if (gridcoach_slots[k] && gridcoach_slots[k]->place == start) size = gridcoach_slots[k]->parts->size;
    if (!start) add_all("null,");
    else if (size > element->size) add_items(start, size / element->size, element);
    else if (is_struct) add_struct(start, element);
    else if (size == element->size) gridcoach_value(start, element);
    else add_unknown();
}

static const struct gridcoach_part *after(const struct gridcoach_part *part) {
    if (part->kind != '{') return part->kind == '[' || part->kind == '*' ? after(part + 1) : part + 1;
    for (part++; part->kind != '}';) part = after(part);
    return part + 1;
}

static void add_fraction(double number, int is_single) {
    char digits[48];
    for (int places = is_single ? 6 : 15; places <= 17; places++) {
        sprintf(digits, "%.*g", places, number);
        if (is_single ? (float)atof(digits) == (float)number : atof(digits) == number) break;
    }
    if (number - number == 0) add_all(digits), add(',');
    else add_all(number > 0 ? "{\"#\":\"inf\"}," : number < 0 ? "{\"#\":\"-inf\"}," : "{\"#\":\"nan\"},");
}

void gridcoach_value(const void *place, const struct gridcoach_part *part) {
    const char *start = (const char *)place;
    int kind = part->kind, size = (int)part->size;
    if (kind != '[' && kind != '{') add_origin(place, size);
    if (kind == 'v') part->put(place);
    else if (kind == '[') add_items(start, part[1].size ? part->size / part[1].size : 0, part + 1);
    else if (kind == '*') add_pointed(*(const char *const *)place, part + 1);
    else if (kind == '{') {
        if (!gridcoach_object()) return;
        for (const struct gridcoach_part *field = part + 1; field->kind != '}'; field = after(field)) {
            gridcoach_key(field->name);
            if (field->kind == '^') add_pointed(*(const char *const *)(start + field->offset), part);
            else gridcoach_value(start + field->offset, field);
        }
        gridcoach_end();
    } else if (kind == 'f') {
        add_fraction(size == 4 ? *(const float *)place : size == 8 ? *(const double *)place : (double)*(const long double *)place, size == 4);
    } else if (kind == 'b') add_all(*start ? "true," : "false,");
    else if (kind == 'c' && *start >= ' ' && *start <= '~') gridcoach_text(start, 1);
    else if (kind == '?') add_unknown();
    else {
        long long number = size == 1 ? *(const signed char *)place : size == 2 ? *(const short *)place : size == 4 ? *(const int *)place : *(const long long *)place;
        if (kind == 'u') add_digits(size == 8 ? number : number & ((1ULL << 8 * size) - 1));
        else number < 0 ? add('-'), add_digits(-(unsigned long long)number) : add_digits(number);
        add(',');
    }
}

/* Variables. */

void gridcoach_forget(struct gridcoach_slot *slot) { gridcoach_slots[slot->variable] = slot->outer; }

static int other_name_of(const struct gridcoach_slot *slot) {
    const struct gridcoach_part *parts = slot->parts;
    for (int k = 0; k < job[VARIABLES]; k++) {
        const struct gridcoach_slot *other = gridcoach_slots[k];
        if (!other || other == slot) continue;
        if (k < slot->variable && other->place == slot->place && other->parts->size == parts->size && other->parts->kind == parts->kind) return k;
        if (parts->kind == '*' && other->parts->kind == '[' && *(const void *const *)slot->place == other->place && other->parts[1].size == parts[1].size) return k;
    }
    return -1;
}

/* Memory that the program has spoilt gives an unknown value, and no crash. */
static void add_variable(const struct gridcoach_slot *slot, int is_focused) {
    static long long start;
    start = length, depth = objects = link_count = 0, step = is_focused ? 0 : UNFOCUSED, reading = 1;
    if (setjmp(rescue)) length = start < MOST_TEXT - 64 ? start : 0, origin_count = MOST_ORIGINS, add_unknown();
    else {
        int other = is_focused ? -1 : other_name_of(slot);
        if (other < 0) gridcoach_value(slot->place, slot->parts);
        else add_all("{\"=\":"), add_digits(other), add_all("},");
    }
    reading = 0;
}

static int is_new(int variable) {
    text[length -= length > 0] = 0;
    return strcmp(shown[variable] ? shown[variable] : "", text) != 0;
}

static void keep(int variable) { shown[variable] = strcpy((char *)realloc(shown[variable], length + 1), text); }

static void look_at(int variable) {
    length = 0;
    if (gridcoach_slots[variable]) add_variable(gridcoach_slots[variable], 0);
    if (!is_new(variable)) return;
    const char *old = shown[variable] ? shown[variable] : "";
    long old_length = (long)strlen(old), head = 0, tail = 0;
    while (old[head] == text[head]) head++;
    while (tail < old_length - head && tail < length - head && old[old_length - 1 - tail] == text[length - 1 - tail]) tail++;
    logged_bytes += fprintf(log_file, "=%d %ld %ld ", variable, head, tail) + fwrite(text + head, 1, length - head - tail, log_file);
    putc('\n', log_file);
    keep(variable);
}

static int has_focus_changed(void) {
    static int watched = MOST_ORIGINS;
    int same = 0;
    while (watched < MOST_ORIGINS && same < watched && !memcmp(origins[same].place, origins[same].bytes, origins[same].size)) same++;
    if (same == watched) return 0;
    length = origin_count = 0;
    for (int k = 1; k <= job[FOCUSED]; k++) {
        struct gridcoach_slot **slot = &gridcoach_slots[job[FOCUSED + k]];
        add_origin(slot, sizeof *slot);
        if (*slot) add_origin(&(*slot)->place, sizeof (*slot)->place), add_variable(*slot, 1);
    }
    watched = origin_count, origin_count = MOST_ORIGINS;
    return is_new(MOST_VARIABLES) && (keep(MOST_VARIABLES), 1);
}

static void log_event(const char *name, int probe, int level) {
    for (int k = 0; k < job[VARIABLES] && level & (LOOKS | GLANCES); k++) {
        const struct gridcoach_slot *slot = gridcoach_slots[k];
        if (level & LOOKS || !slot || !shown[k] || !*shown[k] || slot->parts->size <= 8 || !strncmp(shown[k], "{\"=", 3)) look_at(k);
    }
    if (level & LOOKS) {
        if (gridcoach_flush && *name != 'x') gridcoach_flush();
        fflush(stdout);
        long out = lseek(1, 0, SEEK_CUR), errors = lseek(2, 0, SEEK_CUR);
        if (out != printed[0] || errors != printed[1]) fprintf(log_file, "o%ld %ld\n", out, errors);
        printed[0] = out, printed[1] = errors;
    }
    logged_bytes += EVENT_BYTES;
    fprintf(log_file, "%s%d %d %.0f %.0f\n", name, probe, gridcoach_last, (double)case_now, (double)round_now);
    if (table != FINE) fflush(log_file);
}

/* The run. */

static void finish(void) {
    if (is_finished++) return;
    is_busy = 1;
    for (int k = 0; k < job[PROBES]; k++)
        if (counts[k]) fprintf(log_file, "n%d %d\n", k, counts[k]);
    if (calls) log_event("x", 0, job[BYTES] ? LOOKS : 0);
    fflush(log_file);
}

static void give_up(const char *reason) {
    if (gridcoach_flush) gridcoach_flush();
    finish();
    fprintf(log_file, "!%s\n", reason);
    stop(0);
}

static void choose_table(void) {
    int is_wanted = logged_bytes <= job[BYTES] && (!job[CASE] || !case_now || case_now == job[CASE]);
    int is_skipped = round_now && (round_now < job[FIRST] || round_now > job[LAST]);
    int chosen = !is_wanted ? OUTERMOST : is_skipped ? OUTER : fine_left > 0 ? FINE : COARSE;
    if (chosen == table) return;
    memcpy(gridcoach_on, tables[table = chosen], job[PROBES]);
    fprintf(log_file, "t%d %d\n", table, logged_bytes > job[BYTES]);
}

static void start_hook(void) {
    for (int k = 0; k < 4; k++)
        for (int probe = 0; probe < job[PROBES]; probe++) tables[k][probe] = (char)(getc(job_text) - '0');
    open_log();
#ifndef _WIN32
    /* A stack that has overflowed has no room for the handler. */
    static char spare[1 << 17];
    stack_t stack;
    stack.ss_sp = spare, stack.ss_size = sizeof spare, stack.ss_flags = 0;
    sigaltstack(&stack, NULL);
#endif
    before_a_crash = finish;
    fine_left = job[FINE_EVENTS];
    choose_table();
}

void gridcoach_probe(int probe) {
    if (is_busy) return;
    /* Registered so late, it runs before the program's globals are destroyed. */
    if (!has_started++) atexit(finish);
    has_started = is_busy = 1;
    if ((gridcoach_fuel -= table == FINE ? 256 : 8) < 0) {
        gridcoach_fuel = FUEL;
        if (clock() > job[MILLISECONDS] * (CLOCKS_PER_SEC / 1000.0)) gridcoach_last = probe, give_up("time");
        if (clock() - fine_start > CLOCKS_PER_SEC) fine_left = 0;
    }
    if (probe == job[CASE_PROBE]) case_now++, round_now = 0;
    if (probe == job[CASES_END]) case_now = 0;
    if (probe == job[ROUND_PROBE] && ++round_now == job[FIRST] && case_now <= (job[CASE] ? job[CASE] : 1)) fine_left = job[FINE_EVENTS], fine_start = clock();
    if (job[BYTES]) choose_table();
    int level = gridcoach_on[probe];
    if (level & COUNTS && ++counts[probe] == MOST_COUNT) gridcoach_on[probe] = 0;
    if (level & FOCUSES && has_focus_changed()) level |= LOGS | LOOKS;
    if (level & LOGS) log_event("e", probe, level), fine_left--;
    if (level & LEAVES_ROUNDS) round_now = 0, choose_table();
    if (logged_bytes > job[BYTES] + job[BYTES] / 4) give_up("size");
    gridcoach_last = probe;
    is_busy = 0;
}

struct gridcoach_call gridcoach_enter(int probe) {
    struct gridcoach_call call = {probe, gridcoach_last};
    if (++calls > MOST_CALLS) give_up("depth");
    gridcoach_at(probe);
    return call;
}

void gridcoach_leave(struct gridcoach_call *call) {
    gridcoach_at(call->probe + 1);
    gridcoach_last = call->caller;
    calls--;
}
