#include "parsers/heading.h"

#include "base/memory.h"
#include "parsers/scan.h"

/* `%` stands for the name. After it, `@` stands for a word and a space for any blanks. */
struct heading {
	enum line_kind kind;
	const char *pattern;
};

static const struct heading english[] = {
	{ LINE_FILE, "%: file format @" },
	{ LINE_SECTION, "Disassembly of section %:" },
	{ LINE_ARCHIVE, "In archive %:" },
	{ LINE_ARCHIVE, "In nested archive %:" },
	{ LINE_DUMP, "Dump of assembler code for function %:" },
	{ LINE_DUMP_RANGE, "Dump of assembler code from %:" },
	{ LINE_DUMP_PART, "Address range %:" },
	{ LINE_DUMP_END, "End of assembler dump%" },
	{ LINE_PERF_STDIO2, "Samples: %]" },
	{ LINE_EU_OBJDUMP, "%: elf64-elf_x86_64" },
};

/* What GNU objdump prints in other locales. */
static const struct heading translated[] = {
	{ LINE_FILE, "%: формат на файл @" },
	{ LINE_FILE, "%: format de fixer @" },
	{ LINE_FILE, "%: filformat @" },
	{ LINE_FILE, "%: formato del fichero @" },
	{ LINE_FILE, "%: tiedostomuoto @" },
	{ LINE_FILE, "%: format de fichier @" },
	{ LINE_FILE, "%: format berkas @" },
	{ LINE_FILE, "%: formato del file @" },
	{ LINE_FILE, "%: ファイル形式 @" },
	{ LINE_FILE, "%: formato de ficheiro @" },
	{ LINE_FILE, "%: formatul fișierului @" },
	{ LINE_FILE, "%: формат файла @" },
	{ LINE_FILE, "%: formát súboru @" },
	{ LINE_FILE, "%: запис датотеке @" },
	{ LINE_FILE, "%: @ dosya biçemi" },
	{ LINE_FILE, "%: định dạng tập tin @" },
	{ LINE_FILE, "%： 文件格式 @" },
	{ LINE_FILE, "% 檔案格式 @" },
	{ LINE_SECTION, "Разглобяване на раздел %:" },
	{ LINE_SECTION, "Desassemblament de la secció %:" },
	{ LINE_SECTION, "Disassemblering af sektion %:" },
	{ LINE_SECTION, "Desensamblado de la sección %:" },
	{ LINE_SECTION, "Lohkon % disassemblointi:" },
	{ LINE_SECTION, "Déassemblage de la section %\u00a0:" },
	{ LINE_SECTION, "Pembongkaran dari daerah %:" },
	{ LINE_SECTION, "Disassemblamento della sezione %:" },
	{ LINE_SECTION, "セクション % の逆アセンブル:" },
	{ LINE_SECTION, "Desmontagem da secção %:" },
	{ LINE_SECTION, "Dezasamblarea secțiunii %:" },
	{ LINE_SECTION, "Дизассемблирование раздела %:" },
	{ LINE_SECTION, "Rozloženie sekcie %:" },
	{ LINE_SECTION, "Растављање одељка %:" },
	{ LINE_SECTION, "Disassemblering av sektion %:" },
	{ LINE_SECTION, "Дизасемблювання розділу %:" },
	{ LINE_SECTION, "Việc dịch ngược phần %:" },
	{ LINE_SECTION, "% 區段的反組譯：" },
	{ LINE_ARCHIVE, "В архив %:" },
	{ LINE_ARCHIVE, "Al fitxer %:" },
	{ LINE_ARCHIVE, "I arkiv %:" },
	{ LINE_ARCHIVE, "En el fichero %:" },
	{ LINE_ARCHIVE, "Arkistossa %:" },
	{ LINE_ARCHIVE, "Dans l'archive %\u00a0:" },
	{ LINE_ARCHIVE, "Dalam archive %:" },
	{ LINE_ARCHIVE, "Nell'archivio %:" },
	{ LINE_ARCHIVE, "書庫 % 内:" },
	{ LINE_ARCHIVE, "No arquivo %:" },
	{ LINE_ARCHIVE, "În arhiva %:" },
	{ LINE_ARCHIVE, "В архиве %:" },
	{ LINE_ARCHIVE, "V archíve %:" },
	{ LINE_ARCHIVE, "У архиви %:" },
	{ LINE_ARCHIVE, "% arşivi içinde:" },
	{ LINE_ARCHIVE, "В архіві %:" },
	{ LINE_ARCHIVE, "Trong kho lưu %" },
	{ LINE_ARCHIVE, "在归档文件 % 中：" },
	{ LINE_ARCHIVE, "在封存 % 中：" },
};

static bool is_word_character(char c)
{
	return is_letter(c) || is_digit(c) || c == '-' || c == '_' || c == '.';
}

/* Takes what one character of a pattern stands for off the end of the text. */
static bool take_last(struct scan *text, char wanted)
{
	const char *end = text->end;

	if (wanted == '@') {
		while (!scan_done(text) && is_word_character(text->end[-1]))
			text->end--;
	} else if (wanted == ' ') {
		scan_trim(text);
	} else if (!scan_done(text) && text->end[-1] == wanted) {
		text->end--;
	}
	return text->end < end;
}

static bool matches(struct scan text, const char *pattern, struct span *name)
{
	for (; *pattern != '%'; pattern++)
		if (!scan_char(&text, *pattern))
			return false;
	for (const char *last = pattern + strlen(pattern) - 1; last > pattern; last--)
		if (!take_last(&text, *last))
			return false;
	*name = scan_rest(&text);
	return name->length > 0;
}

static bool find(struct span text, const struct heading *headings, size_t count, struct line *line)
{
	for (size_t i = 0; i < count; i++) {
		if (matches(scan_of(text), headings[i].pattern, &line->name)) {
			line->kind = headings[i].kind;
			return true;
		}
	}
	return false;
}

/* `Percent |	Source code & Disassembly of NAME for EVENT (...)` */
static bool parse_profile_heading(struct span text, struct line *line)
{
	struct scan scan = scan_of(text);

	if (!scan_past(&scan, '|'))
		return false;
	scan_blanks(&scan);
	if (!scan_text(&scan, "Source code & Disassembly of "))
		return false;

	const char *end = span_find(scan_rest(&scan), " for ");

	line->name = span_between(scan.at, end ? end : scan.end);
	line->kind = LINE_PROFILE;
	return true;
}

bool heading_parse(struct span text, bool after_blank, struct line *line)
{
	return find(text, english, COUNT_OF(english), line) || parse_profile_heading(text, line) ||
	       (after_blank && find(text, translated, COUNT_OF(translated), line));
}
