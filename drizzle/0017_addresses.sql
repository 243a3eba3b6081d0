ALTER TABLE `installation` ADD `own_address` varbinary(36);--> statement-breakpoint
ALTER TABLE `installation` ADD `home_address` varbinary(36);