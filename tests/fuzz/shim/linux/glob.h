/* SPDX-License-Identifier: GPL-2.0-only */
/* The parser matches no pattern itself. */
