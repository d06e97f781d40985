# Writes rpart's cp tables for some of the samples:
#   Rscript tests/cases/rpart_paths.R > tests/cases/rpart_paths.csv
library(rpart)
targets <- c(iris = "species", penguins = "species", auto_mpg = "mpg", credit = "risk")
tables <- lapply(names(targets), function(sample) {
  rows <- read.csv(sprintf("resources/samples/%s.csv", sample), na.strings = "")
  rows$savings <- rows$years.employed <- NULL  # rpart would not know their order
  tree <- rpart(reformulate(".", targets[[sample]]), na.omit(rows), cp = 0, xval = 0)
  steps <- tree$cptable
  data.frame(sample, cp = steps[, "CP"], leaves = steps[, "nsplit"] + 1, risk = steps[, "rel error"])
})
write.csv(do.call(rbind, tables), row.names = FALSE, quote = FALSE)
