CREATE TABLE `accounts` (
	`id` varbinary(64) NOT NULL,
	`account_id` varbinary(64) NOT NULL,
	`provider_id` varchar(64) NOT NULL,
	`user_id` varbinary(64) NOT NULL,
	`password` text,
	`access_token` text,
	`refresh_token` text,
	`id_token` text,
	`access_token_expires_at` datetime(3),
	`refresh_token_expires_at` datetime(3),
	`scope` text,
	`created_at` datetime(3) NOT NULL,
	`updated_at` datetime(3) NOT NULL,
	CONSTRAINT `accounts_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `auth_settings` (
	`singleton` tinyint NOT NULL,
	`secret` varbinary(64) NOT NULL,
	`owner_id` varbinary(64),
	CONSTRAINT `auth_settings_singleton` PRIMARY KEY(`singleton`)
);
--> statement-breakpoint
CREATE TABLE `members` (
	`shop_id` int unsigned NOT NULL,
	`user_id` varbinary(64) NOT NULL,
	`role` enum('viewer','staff','owner') NOT NULL,
	CONSTRAINT `members_shop_id_user_id_pk` PRIMARY KEY(`shop_id`,`user_id`)
);
--> statement-breakpoint
CREATE TABLE `password_attempts` (
	`subject` varbinary(64) NOT NULL,
	`attempts` int NOT NULL,
	`resets_at_ms` bigint NOT NULL,
	CONSTRAINT `password_attempts_subject` PRIMARY KEY(`subject`)
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` varbinary(64) NOT NULL,
	`token` varbinary(255) NOT NULL,
	`user_id` varbinary(64) NOT NULL,
	`expires_at` datetime(3) NOT NULL,
	`ip_address` text,
	`user_agent` text,
	`created_at` datetime(3) NOT NULL,
	`updated_at` datetime(3) NOT NULL,
	CONSTRAINT `sessions_id` PRIMARY KEY(`id`),
	CONSTRAINT `sessions_token_unique` UNIQUE(`token`)
);
--> statement-breakpoint
CREATE TABLE `users` (
	`id` varbinary(64) NOT NULL,
	`name` varchar(255) NOT NULL,
	`email` varbinary(255) NOT NULL,
	`email_verified` boolean NOT NULL DEFAULT false,
	`image` text,
	`created_at` datetime(3) NOT NULL,
	`updated_at` datetime(3) NOT NULL,
	CONSTRAINT `users_id` PRIMARY KEY(`id`),
	CONSTRAINT `users_email_unique` UNIQUE(`email`)
);
--> statement-breakpoint
CREATE TABLE `verifications` (
	`id` varbinary(64) NOT NULL,
	`identifier` varbinary(255) NOT NULL,
	`value` text NOT NULL,
	`expires_at` datetime(3) NOT NULL,
	`created_at` datetime(3) NOT NULL,
	`updated_at` datetime(3) NOT NULL,
	CONSTRAINT `verifications_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `api_keys` (
	`id` int unsigned AUTO_INCREMENT NOT NULL,
	`shop_id` int unsigned,
	`name` varchar(80) NOT NULL,
	`access` enum('read','write','platform') NOT NULL,
	`digest` varbinary(64) NOT NULL,
	`ending` varbinary(4) NOT NULL,
	`created_at_ms` bigint NOT NULL,
	`revoked_at_ms` bigint,
	CONSTRAINT `api_keys_id` PRIMARY KEY(`id`),
	CONSTRAINT `by_digest` UNIQUE(`digest`)
);
--> statement-breakpoint
CREATE TABLE `products` (
	`shop_id` int unsigned NOT NULL,
	`id` varbinary(32) NOT NULL,
	`name` varchar(255) NOT NULL,
	CONSTRAINT `products_shop_id_id_pk` PRIMARY KEY(`shop_id`,`id`)
);
--> statement-breakpoint
CREATE TABLE `skus` (
	`shop_id` int unsigned NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`code` varchar(128) NOT NULL,
	`product_id` varbinary(32) NOT NULL,
	`name` varchar(255) NOT NULL,
	`low_stock_threshold` int,
	`actual` int NOT NULL,
	`available` int NOT NULL,
	`held` int NOT NULL,
	`archived` boolean NOT NULL,
	`version` bigint unsigned NOT NULL,
	`first_seq` bigint unsigned NOT NULL,
	`last_seq` bigint unsigned NOT NULL,
	CONSTRAINT `skus_shop_id_sku_key_pk` PRIMARY KEY(`shop_id`,`sku_key`),
	CONSTRAINT `never_oversold` CHECK(0 <= available AND available <= actual)
);
--> statement-breakpoint
CREATE TABLE `import_chunks` (
	`shop_id` int unsigned NOT NULL,
	`preview_id` varbinary(32) NOT NULL,
	`position` int NOT NULL,
	`applied` boolean NOT NULL,
	`tally` mediumtext NOT NULL,
	`planned_rows` mediumtext NOT NULL,
	CONSTRAINT `import_chunks_shop_id_preview_id_position_pk` PRIMARY KEY(`shop_id`,`preview_id`,`position`)
);
--> statement-breakpoint
CREATE TABLE `import_previews` (
	`shop_id` int unsigned NOT NULL,
	`id` varbinary(32) NOT NULL,
	`name` varchar(255) NOT NULL,
	`file_hash` varbinary(64) NOT NULL,
	`layout` mediumtext NOT NULL,
	`chunks` int NOT NULL,
	`created_at_ms` bigint NOT NULL,
	CONSTRAINT `import_previews_shop_id_id_pk` PRIMARY KEY(`shop_id`,`id`)
);
--> statement-breakpoint
CREATE TABLE `ledger` (
	`shop_id` int unsigned NOT NULL,
	`seq` bigint unsigned NOT NULL,
	`step_seq` bigint unsigned NOT NULL,
	`at_ms` bigint NOT NULL,
	`kind` enum('create','set','adjust','archive','restore','reserve','pay','cancel','expire','ship','return','reconcile') NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`quantity` int NOT NULL,
	`actual_change` int NOT NULL,
	`available_change` int NOT NULL,
	`actual` int NOT NULL,
	`available` int NOT NULL,
	`alert` enum('low','out'),
	`actor` varbinary(1024) NOT NULL,
	`reason` enum('correction','count','received','damaged','lost','promotion','return'),
	`note` varchar(500),
	`order_id` varbinary(512),
	`reference` varbinary(512),
	CONSTRAINT `ledger_shop_id_seq_pk` PRIMARY KEY(`shop_id`,`seq`)
);
--> statement-breakpoint
CREATE TABLE `invitations` (
	`id` int unsigned AUTO_INCREMENT NOT NULL,
	`shop_id` int unsigned NOT NULL,
	`digest` varbinary(64) NOT NULL,
	`name` varchar(255) NOT NULL,
	`role` enum('viewer','staff','owner') NOT NULL,
	`invited_by` varbinary(64) NOT NULL,
	`used_by` varbinary(64),
	`expires_at_ms` bigint NOT NULL,
	CONSTRAINT `invitations_id` PRIMARY KEY(`id`),
	CONSTRAINT `by_digest` UNIQUE(`digest`)
);
--> statement-breakpoint
CREATE TABLE `sign_in_links` (
	`user_id` varbinary(64) NOT NULL,
	`digest` varbinary(64) NOT NULL,
	`expires_at_ms` bigint NOT NULL,
	CONSTRAINT `sign_in_links_user_id` PRIMARY KEY(`user_id`),
	CONSTRAINT `sign_in_links_digest_unique` UNIQUE(`digest`)
);
--> statement-breakpoint
CREATE TABLE `checkouts` (
	`id` varbinary(512) NOT NULL,
	`outcome` enum('confirmed','aborted') NOT NULL,
	`fingerprint` varbinary(16) NOT NULL,
	`decided_at_ms` bigint NOT NULL,
	CONSTRAINT `checkouts_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `operations` (
	`shop_id` int unsigned NOT NULL,
	`operation_key` varbinary(1056) NOT NULL,
	`fingerprint` varbinary(16) NOT NULL,
	CONSTRAINT `operations_shop_id_operation_key_pk` PRIMARY KEY(`shop_id`,`operation_key`)
);
--> statement-breakpoint
CREATE TABLE `orders` (
	`shop_id` int unsigned NOT NULL,
	`seq` bigint unsigned NOT NULL,
	`id` varbinary(512) NOT NULL,
	`status` enum('held','paid','shipped','cancelled','expired') NOT NULL,
	`version` int unsigned NOT NULL,
	`fingerprint` varbinary(16) NOT NULL,
	`lines` mediumtext NOT NULL,
	`steps` mediumtext NOT NULL,
	`buyer` varbinary(512),
	`sale_id` varbinary(512),
	`checkout_id` varbinary(512),
	`created_at_ms` bigint NOT NULL,
	`expires_at_ms` bigint NOT NULL,
	`closed_at_ms` bigint NOT NULL,
	CONSTRAINT `orders_shop_id_seq_pk` PRIMARY KEY(`shop_id`,`seq`),
	CONSTRAINT `by_id` UNIQUE(`shop_id`,`id`)
);
--> statement-breakpoint
CREATE TABLE `published_events` (
	`shop_id` int unsigned NOT NULL,
	`last_cursor` bigint unsigned NOT NULL,
	CONSTRAINT `published_events_shop_id` PRIMARY KEY(`shop_id`)
);
--> statement-breakpoint
CREATE TABLE `repairs` (
	`id` int unsigned AUTO_INCREMENT NOT NULL,
	`shop_id` int unsigned NOT NULL,
	`at_ms` bigint NOT NULL,
	`actor` varbinary(1024) NOT NULL,
	`problem_count` int NOT NULL,
	`problems` mediumtext NOT NULL,
	CONSTRAINT `repairs_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `sale_buyers` (
	`shop_id` int unsigned NOT NULL,
	`sale_id` varbinary(512) NOT NULL,
	`buyer` varbinary(512) NOT NULL,
	`units` int NOT NULL,
	CONSTRAINT `sale_buyers_shop_id_sale_id_buyer_pk` PRIMARY KEY(`shop_id`,`sale_id`,`buyer`)
);
--> statement-breakpoint
CREATE TABLE `sales` (
	`shop_id` int unsigned NOT NULL,
	`id` varbinary(512) NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`quota` int NOT NULL,
	`per_buyer_limit` int,
	`starts_at_ms` bigint NOT NULL,
	`ends_at_ms` bigint NOT NULL,
	`sold` int NOT NULL,
	`paid` int NOT NULL,
	`refused` bigint unsigned NOT NULL DEFAULT 0,
	`version` bigint unsigned NOT NULL,
	`fingerprint` varbinary(16) NOT NULL,
	CONSTRAINT `sales_shop_id_id_pk` PRIMARY KEY(`shop_id`,`id`),
	CONSTRAINT `within_quota` CHECK(0 <= sold AND sold <= quota)
);
--> statement-breakpoint
CREATE TABLE `checkpoints` (
	`shard` smallint unsigned NOT NULL,
	`position` varbinary(48) NOT NULL DEFAULT '',
	`token` varbinary(40) NOT NULL DEFAULT '',
	`recent_tokens` varbinary(4096) NOT NULL DEFAULT '',
	`rejected` varbinary(64) NOT NULL DEFAULT '',
	`last_seq` bigint unsigned NOT NULL DEFAULT 0,
	`last_at_ms` bigint NOT NULL DEFAULT 0,
	`rebuilt_at_ms` bigint NOT NULL DEFAULT 0,
	`flushed_operations` int NOT NULL DEFAULT 0,
	`flush_microseconds` int NOT NULL DEFAULT 0,
	CONSTRAINT `checkpoints_shard` PRIMARY KEY(`shard`)
);
--> statement-breakpoint
CREATE TABLE `rebuilds` (
	`shard` smallint unsigned NOT NULL,
	`at_ms` bigint NOT NULL,
	`cause` enum('first_load','keys_missing','load_abandoned','script_error','history_lost','numbers_differ','write_rejected','repair') NOT NULL,
	`duration_ms` int NOT NULL,
	CONSTRAINT `rebuilds_shard_at_ms_pk` PRIMARY KEY(`shard`,`at_ms`)
);
--> statement-breakpoint
CREATE TABLE `installation` (
	`singleton` tinyint NOT NULL,
	`id` varbinary(32) NOT NULL,
	CONSTRAINT `installation_singleton` PRIMARY KEY(`singleton`)
);
--> statement-breakpoint
CREATE TABLE `shops` (
	`id` int unsigned AUTO_INCREMENT NOT NULL,
	`name` varchar(255) NOT NULL,
	`kind` enum('real','demo','simulation') NOT NULL,
	`shard` smallint unsigned NOT NULL,
	`low_stock_threshold` int NOT NULL DEFAULT 5,
	`created_at_ms` bigint NOT NULL,
	CONSTRAINT `shops_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `simulation_runs` (
	`id` int unsigned AUTO_INCREMENT NOT NULL,
	`shop_id` int unsigned NOT NULL,
	`sku_key` varbinary(1536),
	`status` enum('running','finished','stopped','failed','interrupted') NOT NULL,
	`stop_requested` boolean NOT NULL DEFAULT false,
	`actor` varbinary(1024) NOT NULL,
	`started_at_ms` bigint NOT NULL,
	`plan` mediumtext NOT NULL,
	`heats` mediumtext NOT NULL,
	CONSTRAINT `simulation_runs_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE TABLE `trial_ledger` (
	`shop_id` int unsigned NOT NULL,
	`seq` bigint unsigned NOT NULL,
	`step_seq` bigint unsigned NOT NULL,
	`at_ms` bigint NOT NULL,
	`kind` enum('create','set','adjust','archive','restore','reserve','pay','cancel','expire','ship','return','reconcile') NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`quantity` int NOT NULL,
	`actual_change` int NOT NULL,
	`available_change` int NOT NULL,
	`actual` int NOT NULL,
	`available` int NOT NULL,
	`alert` enum('low','out'),
	`actor` varbinary(1024) NOT NULL,
	`reason` enum('correction','count','received','damaged','lost','promotion','return'),
	`note` varchar(500),
	`order_id` varbinary(512),
	`reference` varbinary(512),
	CONSTRAINT `trial_ledger_shop_id_seq_pk` PRIMARY KEY(`shop_id`,`seq`)
);
--> statement-breakpoint
CREATE TABLE `trial_orders` (
	`shop_id` int unsigned NOT NULL,
	`seq` bigint unsigned NOT NULL,
	`id` varbinary(512) NOT NULL,
	`status` enum('held','paid','shipped','cancelled','expired') NOT NULL,
	`version` int unsigned NOT NULL,
	`fingerprint` varbinary(16) NOT NULL,
	`lines` mediumtext NOT NULL,
	`steps` mediumtext NOT NULL,
	`buyer` varbinary(512),
	`sale_id` varbinary(512),
	`checkout_id` varbinary(512),
	`created_at_ms` bigint NOT NULL,
	`expires_at_ms` bigint NOT NULL,
	`closed_at_ms` bigint NOT NULL,
	CONSTRAINT `trial_orders_shop_id_seq_pk` PRIMARY KEY(`shop_id`,`seq`),
	CONSTRAINT `by_id` UNIQUE(`shop_id`,`id`)
);
--> statement-breakpoint
CREATE TABLE `trial_stock` (
	`shop_id` int unsigned NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`available` int NOT NULL,
	CONSTRAINT `trial_stock_shop_id_sku_key_pk` PRIMARY KEY(`shop_id`,`sku_key`)
);
--> statement-breakpoint
CREATE TABLE `trial_units` (
	`shop_id` int unsigned NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`unit` bigint unsigned NOT NULL,
	CONSTRAINT `trial_units_shop_id_sku_key_unit_pk` PRIMARY KEY(`shop_id`,`sku_key`,`unit`)
);
--> statement-breakpoint
CREATE TABLE `sku_pace` (
	`shop_id` int unsigned NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`units` bigint NOT NULL,
	`available` int,
	`listed_at_ms` bigint NOT NULL,
	CONSTRAINT `sku_pace_shop_id_sku_key_pk` PRIMARY KEY(`shop_id`,`sku_key`)
);
--> statement-breakpoint
CREATE TABLE `sold_by_slot` (
	`shop_id` int unsigned NOT NULL,
	`slot` int NOT NULL,
	`units` bigint NOT NULL,
	CONSTRAINT `sold_by_slot_shop_id_slot_pk` PRIMARY KEY(`shop_id`,`slot`)
);
--> statement-breakpoint
CREATE TABLE `sold_by_slot_and_sku` (
	`shop_id` int unsigned NOT NULL,
	`slot` int NOT NULL,
	`sku_key` varbinary(1536) NOT NULL,
	`units` bigint NOT NULL,
	CONSTRAINT `sold_by_slot_and_sku_shop_id_slot_sku_key_pk` PRIMARY KEY(`shop_id`,`slot`,`sku_key`)
);
--> statement-breakpoint
CREATE TABLE `sold_cursors` (
	`shop_id` int unsigned NOT NULL,
	`last_seq` bigint unsigned NOT NULL DEFAULT 0,
	`caught_up_at_ms` bigint NOT NULL DEFAULT 0,
	CONSTRAINT `sold_cursors_shop_id` PRIMARY KEY(`shop_id`)
);
--> statement-breakpoint
ALTER TABLE `accounts` ADD CONSTRAINT `accounts_user_id_users_id_fk` FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE `members` ADD CONSTRAINT `members_user_id_users_id_fk` FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE `sessions` ADD CONSTRAINT `sessions_user_id_users_id_fk` FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX `by_identifier` ON `verifications` (`identifier`);--> statement-breakpoint
CREATE INDEX `by_shop` ON `api_keys` (`shop_id`);--> statement-breakpoint
CREATE INDEX `by_name` ON `products` (`shop_id`,`name`);--> statement-breakpoint
CREATE INDEX `by_product` ON `skus` (`shop_id`,`product_id`,`first_seq`);--> statement-breakpoint
CREATE INDEX `by_age` ON `import_previews` (`created_at_ms`);--> statement-breakpoint
CREATE INDEX `by_sku` ON `ledger` (`shop_id`,`sku_key`,`seq`);--> statement-breakpoint
CREATE INDEX `by_cause` ON `ledger` (`shop_id`,`kind`,`reason`,`actor`,`seq`);--> statement-breakpoint
CREATE INDEX `by_shop` ON `invitations` (`shop_id`);--> statement-breakpoint
CREATE INDEX `by_status` ON `orders` (`shop_id`,`status`,`closed_at_ms`,`seq`);--> statement-breakpoint
CREATE INDEX `by_shop` ON `repairs` (`shop_id`,`id`);--> statement-breakpoint
CREATE INDEX `by_shard` ON `shops` (`shard`);--> statement-breakpoint
CREATE INDEX `by_shop` ON `simulation_runs` (`shop_id`,`id`);--> statement-breakpoint
CREATE INDEX `by_status` ON `simulation_runs` (`status`);--> statement-breakpoint
CREATE INDEX `by_sku` ON `trial_ledger` (`shop_id`,`sku_key`,`seq`);--> statement-breakpoint
CREATE INDEX `by_cause` ON `trial_ledger` (`shop_id`,`kind`,`reason`,`actor`,`seq`);--> statement-breakpoint
CREATE INDEX `by_status` ON `trial_orders` (`shop_id`,`status`,`closed_at_ms`,`seq`);--> statement-breakpoint
CREATE INDEX `by_units` ON `sku_pace` (`shop_id`,`units`);