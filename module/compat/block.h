/* SPDX-License-Identifier: GPL-2.0-only */
/* Open block devices. */
#ifndef WC_COMPAT_BLOCK_H
#define WC_COMPAT_BLOCK_H

#include <linux/blkdev.h>

/* The device of an open block special file. I_BDEV() is not in every Android symbol list. */
static inline const struct block_device *wc_compat_file_bdev(const struct file *file)
{
	struct bdev_and_inode {
		struct block_device bdev;
		struct inode inode;
	};

	return &container_of(file->f_mapping->host, struct bdev_and_inode, inode)->bdev;
}

/* What has the reference on the driver of @bdev. Before Linux 5.11, all its openers share one. */
static inline const void *wc_compat_bdev_pinner(const struct block_device *bdev, const void *opener)
{
	return __is_defined(WC_HAVE_BD_CONTAINS) ? bdev : opener;
}

#endif
