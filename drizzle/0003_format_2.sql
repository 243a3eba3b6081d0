-- First, since a server of format 1 cannot commit without `position`, and so stops writing here.
ALTER TABLE `checkpoints`
	ADD `format` smallint unsigned DEFAULT 1 NOT NULL,
	ADD `log_position` bigint unsigned DEFAULT 0 NOT NULL,
	ADD `load_position` bigint unsigned DEFAULT 0 NOT NULL,
	DROP COLUMN `position`;
--> statement-breakpoint
CREATE TABLE `cost_changes` (
	`id` bigint unsigned AUTO_INCREMENT NOT NULL,
	`shop_id` int unsigned NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`at_ms` bigint NOT NULL,
	`unit_cost` decimal(14,4),
	`actor` varbinary(1024) NOT NULL,
	CONSTRAINT `cost_changes_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`shop_id` int unsigned NOT NULL,
	`id` varbinary(512) NOT NULL,
	`seq` bigint unsigned NOT NULL,
	`status` enum('open','closed') NOT NULL,
	`record` mediumtext NOT NULL,
	CONSTRAINT `deliveries_shop_id_id_pk` PRIMARY KEY(`shop_id`,`id`)
);
--> statement-breakpoint
CREATE TABLE `clock_resets` (
	`shard` smallint unsigned NOT NULL,
	`seq` bigint unsigned NOT NULL,
	CONSTRAINT `clock_resets_shard_seq_pk` PRIMARY KEY(`shard`,`seq`)
);
--> statement-breakpoint
CREATE TABLE `headlines` (
	`shop_id` int unsigned NOT NULL,
	`seq` bigint unsigned NOT NULL,
	`at_ms` bigint NOT NULL,
	`type` enum('order.amended','delivery.sent','delivery.received','delivery.closed') NOT NULL,
	`subject_id` varbinary(512) NOT NULL,
	`actor` varbinary(1024) NOT NULL,
	`reference` varbinary(512),
	`facts` mediumtext NOT NULL,
	CONSTRAINT `headlines_shop_id_seq_pk` PRIMARY KEY(`shop_id`,`seq`)
);
--> statement-breakpoint
CREATE TABLE `skipped_seqs` (
	`shard` smallint unsigned NOT NULL,
	`first_seq` bigint unsigned NOT NULL,
	`last_seq` bigint unsigned NOT NULL,
	CONSTRAINT `skipped_seqs_shard_last_seq_pk` PRIMARY KEY(`shard`,`last_seq`)
);
--> statement-breakpoint
CREATE TABLE `shop_locations` (
	`shop_id` int unsigned NOT NULL,
	`version` bigint unsigned NOT NULL,
	`list` mediumtext NOT NULL,
	CONSTRAINT `shop_locations_shop_id` PRIMARY KEY(`shop_id`)
);
--> statement-breakpoint
CREATE TABLE `unsettled_parts` (
	`shop_id` int unsigned NOT NULL,
	`order_id` varbinary(512) NOT NULL,
	`checkout_id` varbinary(512) NOT NULL,
	`since_ms` bigint NOT NULL,
	CONSTRAINT `unsettled_parts_shop_id_order_id_pk` PRIMARY KEY(`shop_id`,`order_id`)
);
--> statement-breakpoint
CREATE INDEX `by_sku` ON `cost_changes` (`shop_id`,`sku_key`,`id`);
--> statement-breakpoint
CREATE INDEX `by_status` ON `deliveries` (`shop_id`,`status`,`seq`);
--> statement-breakpoint
CREATE INDEX `by_subject` ON `headlines` (`shop_id`,`subject_id`,`seq`);
--> statement-breakpoint
ALTER TABLE `ledger`
	MODIFY COLUMN `kind` enum('create','set','adjust','archive','restore','reserve','pay','cancel','expire','ship','return','reconcile','move','expect','receive','withdraw','send','arrive','send_back','lose') NOT NULL,
	MODIFY COLUMN `alert` enum('low','out','back');
--> statement-breakpoint
ALTER TABLE `ledger`
	ADD `held` int,
	ADD `location` varbinary(256),
	ADD `units_change` int,
	ADD `units` int,
	ADD `unsellable_change` int,
	ADD `incoming_change` int;
--> statement-breakpoint
ALTER TABLE `trial_ledger`
	MODIFY COLUMN `kind` enum('create','set','adjust','archive','restore','reserve','pay','cancel','expire','ship','return','reconcile','move','expect','receive','withdraw','send','arrive','send_back','lose') NOT NULL,
	MODIFY COLUMN `alert` enum('low','out','back');
--> statement-breakpoint
ALTER TABLE `trial_ledger`
	ADD `held` int,
	ADD `location` varbinary(256),
	ADD `units_change` int,
	ADD `units` int,
	ADD `unsellable_change` int,
	ADD `incoming_change` int;
--> statement-breakpoint
ALTER TABLE `orders`
	ADD `channel` varbinary(512),
	ADD `note` varchar(500),
	ADD `shipments` mediumtext;
--> statement-breakpoint
ALTER TABLE `orders`
	DROP INDEX `by_status`,
	ADD INDEX `by_status` (`shop_id`,`status`,`expires_at_ms`,`seq`);
--> statement-breakpoint
ALTER TABLE `trial_orders`
	ADD `channel` varbinary(512),
	ADD `note` varchar(500),
	ADD `shipments` mediumtext;
--> statement-breakpoint
ALTER TABLE `trial_orders`
	DROP INDEX `by_status`,
	ADD INDEX `by_status` (`shop_id`,`status`,`expires_at_ms`,`seq`);
--> statement-breakpoint
ALTER TABLE `skus`
	ADD `levels` mediumtext,
	ADD `unsellable` bigint DEFAULT 0 NOT NULL,
	ADD `incoming` bigint DEFAULT 0 NOT NULL,
	ADD `in_transit` bigint DEFAULT 0 NOT NULL,
	ADD `unit_cost` decimal(14,4);
--> statement-breakpoint
ALTER TABLE `rebuilds` MODIFY COLUMN `cause` enum('first_load','keys_missing','load_abandoned','script_error','history_lost','numbers_differ','write_rejected','repair','format_changed') NOT NULL;
--> statement-breakpoint
ALTER TABLE `sales` ADD `record` mediumtext NOT NULL;
--> statement-breakpoint
UPDATE `sales` SET `record` = CONVERT(CONCAT(
	'{"items":[{"sku":"', REPLACE(REPLACE(`sku_key`, '\\', '\\\\'), '"', '\\"'), '","quota":', `quota`, ',"sold":', `sold`, ',"paid":', `paid`,
	'}],"perBuyerLimit":', COALESCE(`per_buyer_limit`, 0), ',"startsAtMs":', `starts_at_ms`, ',"endsAtMs":', `ends_at_ms`, '}'
) USING utf8mb4);
--> statement-breakpoint
-- The line of a sale's SKU gets the sale's id before its closing bracket. As bytes, which no collation can confuse.
UPDATE `orders` JOIN (
	SELECT `shop_id`, `id`, CONCAT('["', REPLACE(REPLACE(`sku_key`, '\\', '\\\\'), '"', '\\"'), '",') AS `opening`,
		CONCAT(',"', REPLACE(REPLACE(`id`, '\\', '\\\\'), '"', '\\"'), '"') AS `addition`
	FROM `sales`
) AS `sale` ON `sale`.`shop_id` = `orders`.`shop_id` AND `sale`.`id` = `orders`.`sale_id`
SET `lines` = CONVERT(INSERT(
	CAST(`lines` AS BINARY),
	LOCATE(']', CAST(`lines` AS BINARY), INSTR(CAST(`lines` AS BINARY), `opening`) + LENGTH(`opening`)),
	0,
	`addition`
) USING utf8mb4)
WHERE INSTR(CAST(`lines` AS BINARY), `opening`) > 0;
--> statement-breakpoint
INSERT INTO `unsettled_parts` (`shop_id`, `order_id`, `checkout_id`, `since_ms`)
SELECT `shop_id`, `id`, `checkout_id`, `created_at_ms` FROM `orders` WHERE `checkout_id` IS NOT NULL;
