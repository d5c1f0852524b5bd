/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files of page/, which the assembler embeds. */
#ifndef WHOCALLED_OUTPUT_HTML_H
#define WHOCALLED_OUTPUT_HTML_H

extern const char html_markup[], html_style[], html_script[];

#endif /* WHOCALLED_OUTPUT_HTML_H */
