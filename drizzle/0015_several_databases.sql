CREATE TABLE `move_changes` (
	`shard` smallint unsigned NOT NULL,
	`seq` bigint unsigned NOT NULL,
	`changed_rows` mediumtext NOT NULL,
	CONSTRAINT `move_changes_shard_seq_pk` PRIMARY KEY(`shard`,`seq`)
);
--> statement-breakpoint
CREATE TABLE `shard_owners` (
	`shard` smallint unsigned NOT NULL,
	`database_name` varbinary(32) NOT NULL,
	`epoch` int unsigned NOT NULL DEFAULT 0,
	`moving_to` varbinary(32),
	`arrival` mediumtext,
	`has_copy` boolean NOT NULL DEFAULT false,
	CONSTRAINT `shard_owners_shard` PRIMARY KEY(`shard`)
);
--> statement-breakpoint
CREATE TABLE `shop_directory` (
	`id` int unsigned AUTO_INCREMENT NOT NULL,
	`name` varchar(255) NOT NULL,
	`kind` enum('real','demo','simulation') NOT NULL,
	`shard` smallint unsigned NOT NULL,
	`created_at_ms` bigint NOT NULL,
	`state` enum('opening','open','closing') NOT NULL DEFAULT 'open',
	`state_at_ms` bigint NOT NULL DEFAULT 0,
	CONSTRAINT `shop_directory_id` PRIMARY KEY(`id`)
);
--> statement-breakpoint
CREATE INDEX `by_state` ON `shop_directory` (`state`);--> statement-breakpoint
ALTER TABLE `rebuilds` MODIFY COLUMN `cause` enum('first_load','keys_missing','load_abandoned','script_error','history_lost','numbers_differ','write_rejected','repair','format_changed','write_given_up','moved') NOT NULL;--> statement-breakpoint
ALTER TABLE `cost_changes` ADD INDEX `by_id` (`id`), DROP PRIMARY KEY, ADD PRIMARY KEY(`shop_id`,`id`);--> statement-breakpoint
ALTER TABLE `repairs` ADD INDEX `by_id` (`id`), DROP INDEX `by_shop`, DROP PRIMARY KEY, ADD PRIMARY KEY(`shop_id`,`id`);--> statement-breakpoint
ALTER TABLE `installation` ADD `database_name` varbinary(32) DEFAULT 'home' NOT NULL, ADD `own_address` varbinary(36), ADD `home_address` varbinary(36);--> statement-breakpoint
ALTER TABLE `checkpoints` ADD `is_leaving` boolean DEFAULT false NOT NULL;--> statement-breakpoint
INSERT INTO `shard_owners` (`shard`, `database_name`)
  WITH RECURSIVE `numbers` (`shard`) AS (SELECT 0 UNION ALL SELECT `shard` + 1 FROM `numbers` WHERE `shard` < 50)
  SELECT `shard`, 'home' FROM `numbers`;--> statement-breakpoint
-- A deleted shop's id must never be given again. A stand-in, on a shard that does not exist, learns the next id.
INSERT INTO `shops` (`name`, `kind`, `shard`, `created_at_ms`) SELECT '', 'simulation', 65535, 0 FROM `checkpoints` LIMIT 1;--> statement-breakpoint
INSERT INTO `shop_directory` (`id`, `name`, `kind`, `shard`, `created_at_ms`)
  SELECT `id`, `name`, `kind`, `shard`, `created_at_ms` FROM `shops` WHERE `shard` <> 65535;--> statement-breakpoint
INSERT IGNORE INTO `shop_directory` (`id`, `name`, `kind`, `shard`, `created_at_ms`)
  SELECT `id` - 1, `name`, `kind`, `shard`, `created_at_ms` FROM `shops` WHERE `shard` = 65535 AND `id` > 1;--> statement-breakpoint
DELETE FROM `shop_directory` WHERE `shard` = 65535;--> statement-breakpoint
DELETE FROM `shops` WHERE `shard` = 65535;--> statement-breakpoint
ALTER TABLE `shops` DROP COLUMN `name`, MODIFY COLUMN `id` int unsigned NOT NULL;
