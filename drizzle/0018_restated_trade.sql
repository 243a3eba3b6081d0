ALTER TABLE `cost_changes` ADD `sold` decimal(30,4);--> statement-breakpoint
ALTER TABLE `cost_changes` ADD `returned` decimal(30,4);