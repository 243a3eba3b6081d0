CREATE TABLE `bundle_parts` (
	`shop_id` int unsigned NOT NULL,
	`bundle_key` varbinary(1536) NOT NULL,
	`position` smallint NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`quantity` int NOT NULL,
	CONSTRAINT `bundle_parts_shop_id_bundle_key_position_pk` PRIMARY KEY(`shop_id`,`bundle_key`,`position`)
);
--> statement-breakpoint
CREATE TABLE `waiting_lines` (
	`shop_id` int unsigned NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`seq` bigint unsigned NOT NULL,
	`units` int NOT NULL,
	CONSTRAINT `waiting_lines_shop_id_sku_key_seq_pk` PRIMARY KEY(`shop_id`,`sku_key`,`seq`)
);
--> statement-breakpoint
ALTER TABLE `ledger` MODIFY COLUMN `kind` enum('create','set','adjust','archive','restore','reserve','pay','cancel','expire','ship','return','reconcile','move','expect','receive','withdraw','send','arrive','send_back','lose','unship','unreturn','undo','correct','correct_arrival','rename','define','fill','unfill') NOT NULL;--> statement-breakpoint
ALTER TABLE `headlines` MODIFY COLUMN `type` enum('order.amended','delivery.sent','delivery.received','delivery.closed','delivery.amended','delivery.corrected','sale.changed','stock.undone','sku.changed') NOT NULL;--> statement-breakpoint
ALTER TABLE `trial_ledger` MODIFY COLUMN `kind` enum('create','set','adjust','archive','restore','reserve','pay','cancel','expire','ship','return','reconcile','move','expect','receive','withdraw','send','arrive','send_back','lose','unship','unreturn','undo','correct','correct_arrival','rename','define','fill','unfill') NOT NULL;--> statement-breakpoint
ALTER TABLE `skus` ADD `parts` mediumtext;--> statement-breakpoint
ALTER TABLE `skus` ADD `preorder` mediumtext;--> statement-breakpoint
ALTER TABLE `skus` ADD `waiting` bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `skus` ADD `earmarked` bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `ledger` ADD `waiting_change` int;--> statement-breakpoint
ALTER TABLE `ledger` ADD `waiting` int;--> statement-breakpoint
ALTER TABLE `ledger` ADD `earmarked` int;--> statement-breakpoint
ALTER TABLE `ledger` ADD `bundle_key` varbinary(1536);--> statement-breakpoint
ALTER TABLE `ledger` ADD `bundles` int;--> statement-breakpoint
ALTER TABLE `trial_ledger` ADD `waiting_change` int;--> statement-breakpoint
ALTER TABLE `trial_ledger` ADD `waiting` int;--> statement-breakpoint
ALTER TABLE `trial_ledger` ADD `earmarked` int;--> statement-breakpoint
ALTER TABLE `trial_ledger` ADD `bundle_key` varbinary(1536);--> statement-breakpoint
ALTER TABLE `trial_ledger` ADD `bundles` int;--> statement-breakpoint
CREATE INDEX `by_part` ON `bundle_parts` (`shop_id`,`sku_key`);--> statement-breakpoint
CREATE INDEX `by_earmarked` ON `skus` (`earmarked`);--> statement-breakpoint
-- Earlier imports read no column of parts.
UPDATE `import_previews` SET `layout` = REPLACE(`layout`, '"columns":{', '"columns":{"parts":[],');--> statement-breakpoint
UPDATE `imports` SET `summary` = REPLACE(`summary`, '"columns":{', '"columns":{"parts":[],');
