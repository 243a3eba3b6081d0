CREATE TABLE `barcodes` (
	`shop_id` int unsigned NOT NULL,
	`barcode_key` varbinary(768) NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	CONSTRAINT `barcodes_shop_id_barcode_key_pk` PRIMARY KEY(`shop_id`,`barcode_key`)
);
--> statement-breakpoint
CREATE TABLE `sku_places` (
	`shop_id` int unsigned NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`location` varbinary(256) NOT NULL,
	`bin` varchar(64),
	`bin_order` varbinary(768),
	`counted_at_ms` bigint,
	CONSTRAINT `sku_places_shop_id_sku_key_location_pk` PRIMARY KEY(`shop_id`,`sku_key`,`location`)
);
--> statement-breakpoint
CREATE TABLE `suppliers` (
	`shop_id` int unsigned NOT NULL,
	`name_key` varbinary(3060) NOT NULL,
	`name` varbinary(1020) NOT NULL,
	`lead_time_days` int,
	CONSTRAINT `suppliers_shop_id_name_key_pk` PRIMARY KEY(`shop_id`,`name_key`)
);
--> statement-breakpoint
ALTER TABLE `skus` ADD `supplier` varbinary(1020);--> statement-breakpoint
ALTER TABLE `skus` ADD `barcodes` mediumtext;--> statement-breakpoint
ALTER TABLE `shops` ADD `currency` varchar(3) DEFAULT 'USD' NOT NULL;--> statement-breakpoint
CREATE INDEX `by_walk` ON `sku_places` (`shop_id`,`location`,`bin_order`,`sku_key`);--> statement-breakpoint
CREATE INDEX `by_bin` ON `sku_places` (`shop_id`,`bin_order`);