CREATE TABLE `order_channels` (
	`shop_id` int unsigned NOT NULL,
	`channel` varbinary(512) NOT NULL,
	`seq` bigint unsigned NOT NULL,
	CONSTRAINT `order_channels_shop_id_channel_seq_pk` PRIMARY KEY(`shop_id`,`channel`,`seq`)
);
