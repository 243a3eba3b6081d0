CREATE TABLE `demand` (
	`shop_id` int unsigned NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`hour` int NOT NULL,
	`units` bigint NOT NULL,
	`sale_units` bigint NOT NULL,
	`turns` int NOT NULL,
	`turn_seconds` bigint NOT NULL,
	`last_turn` bigint NOT NULL,
	CONSTRAINT `demand_shop_id_sku_key_hour_pk` PRIMARY KEY(`shop_id`,`sku_key`,`hour`)
);
--> statement-breakpoint
CREATE TABLE `demand_cursors` (
	`shop_id` int unsigned NOT NULL,
	`last_seq` bigint unsigned NOT NULL DEFAULT 0,
	`caught_up_at_ms` bigint NOT NULL DEFAULT 0,
	`pruned_at_ms` bigint NOT NULL DEFAULT 0,
	CONSTRAINT `demand_cursors_shop_id` PRIMARY KEY(`shop_id`)
);
--> statement-breakpoint
CREATE TABLE `delivery_drafts` (
	`shop_id` int unsigned NOT NULL,
	`draft_id` varbinary(512) NOT NULL,
	`number` int NOT NULL,
	`state` enum('draft','sending','sent','discarded') NOT NULL,
	`version` int NOT NULL,
	`editor` varbinary(512) NOT NULL,
	`content` mediumtext NOT NULL,
	CONSTRAINT `delivery_drafts_shop_id_draft_id_pk` PRIMARY KEY(`shop_id`,`draft_id`),
	CONSTRAINT `by_number` UNIQUE(`shop_id`,`number`)
);
--> statement-breakpoint
CREATE INDEX `by_state` ON `delivery_drafts` (`shop_id`,`state`,`number`);